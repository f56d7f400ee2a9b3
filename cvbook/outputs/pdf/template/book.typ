// Everything that the builder's output calls.

#import "pages.typ": *
#import "headings.typ": *
#import "text.typ": *
#import "code.typ": *
#import "api.typ": *
#import "figures.typ": *
#import "tables.typ": book-table, table-entry
#import "boxes.typ": *
#import "inserts.typ": *
#import "marks.typ": mark
#import "index.typ": book-index, index-entry, index-group
