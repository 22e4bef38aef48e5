title: Functions of two files share a DWARF 5 line table
sources:
  - https://github.com/davea42/libdwarf-code/issues/137
  - https://github.com/angr/cle/issues/548
cause: >-
  File numbers were read by the rules of another DWARF version. From version 5 on, the first file of
  a line table has the number 0; before, it had 1.
needs: [lines]
builds: [compilers]
checks:
  - name: main-file-named
    phase: main-file
    stack: [spin_in_main_file@line=main-file-loop, $]
  - name: header-named
    phase: header
    stack: [spin_in_header@line=header-loop, $]
