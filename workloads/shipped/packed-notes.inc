/* An addition to the linker's script, for packed-notes.c. */
SECTIONS
{
    .note.wide : { *(.note.wide) }
    .notes : { *(.note.vendor) *(.note.gnu.build-id) }
}
INSERT BEFORE .hash;
