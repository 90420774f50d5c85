// The layout of a game that has none of its own: its figures, its traits and its gear.
#import "/templates/printing/parts.typ": *

#let layout(sheet) = {
  masthead(sheet, none)
  section("Traits", notes(sheet.parts.traits, columns: 2))
  gear(sheet.parts.gear)
  ending(sheet)
}
