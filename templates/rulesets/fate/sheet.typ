// Star Wars Fate: aspects beside the pyramid, and each extra as a smaller sheet of the same kind.
#import "/templates/printing/parts.typ": *

#let aspects(all, size: 10pt) = for one in all {
  block(width: 100%, breakable: false, inset: (y: 1.8mm), stroke: (bottom: hair), {
    if one.tag != "" { block(below: 1.4mm, caps(one.tag)) }
    if one.name == "" { v(2.6mm) } else { text(size: size, weight: 600, one.name) }
  })
}

#let pyramid(holder) = {
  let brick(name) = box(inset: (x: 1.6mm, y: 1.6mm), radius: 0.8mm, fill: tint, stroke: 0.5pt + edge, bold(name))
  set par(leading: 1mm)
  if holder.rungs != () {
    rows((auto, auto, 1fr), inset: 1mm, holder.rungs.map(rung => (
      box(height: 5.2mm, align(horizon, display(12pt, rung.rating, fill: accent))),
      small(rung.word),
      rung.skills.map(brick).join[ ],
    )))
  }
  if holder.unrated != () { block(above: 1.8mm, small[#bold[Mediocre (0):] #holder.unrated.join(", ")]) }
}

#let stress(holder, size) = for one in holder.stress { track(one, size: size) }

#let consequences(holder, inset) = if holder.consequences != () {
  rows((auto, auto, 1fr), inset: inset, holder.consequences.map(slot => (
    display(10pt, slot.absorbs, fill: accent),
    small(slot.label),
    if job.marks { slot.text },
  )))
}

#let extra(one) = together(above: gap, section(one.name, aside: one.facts, {
  grid(columns: (1fr, 1fr), gutter: gap + 1mm, {
    aspects(one.aspects, size: 8.5pt)
    stress(one, 5.4mm)
    block(above: 1mm, consequences(one, 1.6mm))
  }, {
    pyramid(one)
    block(above: 1.6mm, notes(one.stunts))
  })
}))

#let fate-die(face) = box(width: 3.4mm, height: 3.4mm, radius: 0.7mm, fill: white, stroke: 0.5pt + ink, baseline: 0.7mm, {
  let bar(..ends) = place(line(stroke: 0.8pt + ink, ..ends))
  if face != 0 { bar(start: (22%, 50%), end: (78%, 50%)) }
  if face > 0 { bar(start: (50%, 22%), end: (50%, 78%)) }
})

#let keys(ladder) = {
  key("Roll", (
    [#(1, 1, 0, -1).map(fate-die).join(h(0.5mm)) + skill],
    [Under: #bold[fail]],
    [Equal: #bold[tie]],
    [1 or 2 over: #bold[succeed]],
    [3 or more over: #bold[with style]],
    [Invoke: #bold[+2 or reroll]],
  ))
  key("Ladder", ladder.map(one => text(size: 6.2pt)[#bold(one.shown) #one.label]))
}

#let layout(sheet) = {
  let (own, extras, ladder) = (sheet.parts.own, sheet.parts.extras, sheet.parts.ladder)
  masthead(sheet, keys(ladder))
  beside(section("Aspects", aspects(own.aspects)), section("Skills", pyramid(own)))
  beside(
    {
      section("Stress", grid(columns: (1fr, 1fr), ..own.stress.map(track.with(size: 7mm))))
      section("Consequences", consequences(own, 2mm))
    },
    section("Stunts", notes(own.stunts, blank: calc.max(6 - own.stunts.len(), 1))),
  )
  if sheet.parts.gear != () { gear(sheet.parts.gear) }
  extras.map(extra).join()
  ending(sheet)
}
