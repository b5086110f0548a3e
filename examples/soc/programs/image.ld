/* One flat image from address 0. Its zeros are in it too, so nothing has to clear them. */
SECTIONS {
  .image 0 : { *(.start) *(.text*) *(.rodata* .srodata*) *(.data* .sdata*) *(.bss* .sbss*) }
  /DISCARD/ : { *(.eh_frame*) }
}
