"""Scripts, styles, fonts and pictures: their addresses, and what each page needs of them."""
