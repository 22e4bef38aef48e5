title: A user's case that speaks the protocol by itself
checks:
  - {name: in-the-shell, of: ['*'], never: ['*@no-such.so']}
