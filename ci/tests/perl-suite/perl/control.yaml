title: One Perl thread burns CPU two calls deep
checks:
  - name: chain-sampled
    phase: chain
    stack: [top, leaf]
