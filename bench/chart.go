package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	panelWidth, panelHeight = 420, 129
	margin, nameWidth       = 20, 100
	longestBar, barPitch    = 220, 23
)

// The chart paints its own background, so it is legible even where the page's theme is not the system's.
const chartHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>Parlor beside Colyseus, boardgame.io and a bare Go server</title>
<style>
svg { --paper: #fff; --ink: #1f2328; --muted: #59636e; --ours: #b4451f; --theirs: #8c959f; }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --muted: #9198a1; --ours: #f0a35e; --theirs: #656c76; }
}
text { font: 13px system-ui, sans-serif; fill: var(--ink); }
rect { fill: var(--theirs); }
.paper { fill: var(--paper); }
.title { font-size: 15px; font-weight: 600; }
.note { fill: var(--muted); }
.ours rect { fill: var(--ours); }
.ours text { font-weight: 600; }
</style>
<rect class="paper" width="100%%" height="100%%" rx="8"/>
`

// chart draws a panel of bars, each from zero, for every charted row.
func chart(outcomes []outcome) string {
	var panels []string
	for _, o := range outcomes {
		for _, r := range o.rows {
			if r.charted {
				x, y := margin+len(panels)%2*panelWidth, margin+len(panels)/2*panelHeight
				panels = append(panels, fmt.Sprintf("<g transform=\"translate(%d %d)\">\n%s</g>\n", x, y, o.panel(r.figure)))
			}
		}
	}
	head := fmt.Sprintf(chartHead, margin+2*panelWidth, margin+(len(panels)+1)/2*panelHeight)
	return head + strings.Join(panels, "") + "</svg>\n"
}

func (o outcome) panel(f figure) string {
	var names []string
	var medians []float64
	for _, t := range o.trials {
		if values := o.values(t.name, f); values != nil {
			names, medians = append(names, t.name), append(medians, median(values))
		}
	}
	better := "less"
	if f.moreIsBetter {
		better = "more"
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<text class="title" y="12">%s: %s</text><text class="note" y="30">%s is better</text>`+"\n", o.name, f.name, better)
	for i, name := range names {
		class, width := "theirs", max(1, longestBar*medians[i]/slices.Max(medians))
		if name == parlor {
			class = "ours"
		}
		fmt.Fprintf(&svg, `<g class="%s" transform="translate(0 %d)"><text y="13">%s</text>`, class, 40+i*barPitch, name)
		fmt.Fprintf(&svg, `<rect x="%d" width="%.1f" height="17" rx="2"/>`, nameWidth, width)
		fmt.Fprintf(&svg, `<text x="%.1f" y="13">%s</text></g>`+"\n", nameWidth+width+6, f.format(medians[i]))
	}
	return svg.String()
}
