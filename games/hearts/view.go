package hearts

import (
	"fmt"

	"github.com/parlor/parlor/games"
)

// view has no nil list. docs/games.md describes the fields.
type view struct {
	Hand     cards `json:"hand"`
	Passed   cards `json:"passed"`
	Received cards `json:"received"`

	Pass      *string     `json:"pass"`
	HasPassed [seats]bool `json:"has_passed"`

	Trick trick      `json:"trick"`
	Last  trick      `json:"last"`
	Gone  cards      `json:"gone"`
	Taken [seats]int `json:"taken"`

	Sheet  [][seats]int `json:"sheet"`
	Points [seats]int   `json:"points"`
	To     int          `json:"to"`
}

func (m *match) View(viewer games.Viewer) view {
	v := view{
		Hand: cards{}, Passed: cards{}, Received: cards{}, HasPassed: m.hasPassed,
		Trick: copyOf(m.trick), Last: copyOf(m.last), Gone: copyOf(m.gone), Taken: m.taken,
		Sheet: copyOf(m.sheet), Points: m.points, To: m.to,
	}
	if m.passing {
		v.Pass = new(m.direction().name)
	}
	if seat := viewer.Seat; seat != games.Spectator {
		v.Hand, v.Passed, v.Received = copyOf(m.hands[seat]), copyOf(m.passed[seat]), copyOf(m.received[seat])
	}
	return v
}

// copyOf never gives nil, which JSON would write as null.
func copyOf[List ~[]E, E any](list List) List { return append(List{}, list...) }

func (m *match) Hidden(viewer games.Viewer) (secrets []any) {
	for seat := range seats {
		if seat != viewer.Seat {
			secrets = append(secrets, &m.hands[seat], &m.passed[seat], &m.received[seat])
		}
	}
	return secrets
}

var passBanners = map[string]string{
	"left":   "Pass three cards left",
	"right":  "Pass three cards right",
	"across": "Pass three cards across",
}

func banner(v view, turn []int) string {
	switch {
	case v.Pass != nil:
		return passBanners[*v.Pass]
	case len(v.Trick) == 0:
		return fmt.Sprintf("Player %d to lead", turn[0]+1)
	}
	return fmt.Sprintf("Player %d to play", turn[0]+1)
}
