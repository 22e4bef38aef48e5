- case: cxx/overloads
  bug: parameters are dropped
  damage:
    - {rename: "spin_overloaded(*)", to: spin_overloaded}
  fails: overloads-kept-apart

- case: cxx/exploding-name
  bug: the name is given up
  damage:
    - {unmap: "*spin_with_huge_name*"}
  fails: function-named

- case: cxx/long-mangled-name
  bug: the name stays mangled
  damage:
    - {rename: "*Bundle*", to: _ZN6BundleIJ16TagWithALongNameILi0EEEE14spin_in_bundleEm}
  fails: demangled-to-the-end

- case: cxx/exceptions
  bug: the walk stops in the unwinder
  damage:
    - {keep_innermost: 2}
  fails: time-goes-to-the-catcher

- case: cxx/coroutine
  bug: a name with a suffix stays mangled
  damage:
    - {rename: "*serve_forever*", to: _Z13serve_foreverv.actor}
  fails: [body-demangled]
