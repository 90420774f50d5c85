// Ush's game: ratings as dots, every pool worked out, and schticks to tick as they are tapped.
#import "/templates/printing/parts.typ": *

#let ratings(all) = rows((1fr, auto, 5mm), align: (left, right, right), all.map(one => (
  bold(one.name),
  dots(one.rank, one.cap, size: if one.cap > 10 { 1.4mm } else { 2mm }),
  display(10pt, one.rank),
)))

#let face(number) = if number == 6 [6] else [#number+]

#let skills(all) = rows(
  (1fr, auto, auto, auto, auto),
  head: ("Skill", "With", "Dots", "Dice", "Hits on"),
  align: (left, left, left, center, center),
  inset: 1.3mm,
  all.map(one => (
    if one.rank > 0 { bold(one.name) } else { text(fill: muted, one.name) },
    small(one.attribute),
    dots(one.rank, one.cap),
    ..if one.pool == none { (small[–], small[–]) } else { (code(one.pool), face(one.face)) },
  )),
)

#let schtick(one) = (
  tick(marked: one.active, size: 3.4mm),
  if one.tap != "" { tick(marked: one.spent, size: 3.4mm) },
  note(one.note),
  text(size: 7.3pt, fill: muted, one.tap),
)

#let power(one) = {
  note(one.note)
  for mastery in one.masteries {
    block(above: 1.6mm, inset: (left: 2mm), stroke: (left: 0.8pt + accent), text(size: 7.3pt, note(mastery)))
  }
}

#let keys(grades) = key("Successes", (..grades, ("Without the skill", 6)).map(((name, least)) => {
  [#name #range(least, 7).map(d6.with(size: 3.2mm)).join(h(0.5mm))]
}))

#let layout(sheet) = {
  let parts = sheet.parts
  masthead(sheet, keys(parts.grades))
  beside(
    {
      section("Attributes", ratings(parts.attributes))
      if parts.force != () { section("The Force", ratings(parts.force)) }
      if parts.pools != () { block(above: 2.4mm, figures(parts.pools, height: 9mm, size: 10pt)) }
      if parts.force == () { section("Merits and template", notes(parts.merits)) }
    },
    section("Skills", skills(parts.skills)),
  )
  let (health, ..pools) = parts.tracks
  beside(
    columns: (1fr, 45mm),
    section("Health", aside: [Tick the damage taken, of #bold(health.size)], boxes(health, size: 3.6mm)),
    if pools != () { section("Points spent", pools.map(track.with(size: 3.6mm)).join()) },
  )
  section("Weapons", aside: [With the active schticks, untapped], rows(
    (1fr, auto, auto, auto, 1.6fr),
    head: ("Weapon", "Dice", "Hits on", "Damage", "Notes"),
    blank: 1,
    parts.weapons.map(one => (bold(one.name), code(one.pool), face(one.face), code(one.damage), small(one.notes))),
  ))
  section("Schticks", aside: [Up to #parts.limit are active, with one Guard at most. Pilot schticks have their own #parts.limit.], rows(
    (11mm, 10mm, 1.2fr, 1fr),
    head: ("Active", "Spent", "Schtick", "When tapped"),
    blank: int(parts.schticks == ()),
    parts.schticks.map(schtick),
  ))
  if parts.powers != () { together(above: gap, section("Force powers", entries(parts.powers.map(power), columns: 2))) }
  if parts.force != () { section("Merits and template", notes(parts.merits, columns: 2)) }
  if parts.ship != none {
    let ship = parts.ship
    block(above: gap, breakable: false, section(ship.name, aside: ship.model, grid(
      columns: (78mm, 1fr),
      gutter: gap,
      figures(ship.figures),
      track(ship.track, size: 3.6mm),
    )))
  }
  if parts.gear != () { gear(parts.gear) }
  ending(sheet)
}
