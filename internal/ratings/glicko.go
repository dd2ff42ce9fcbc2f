// Package ratings is the Glicko-2 system, as Mark Glickman describes it, in pure functions.
package ratings

import (
	"math"
	"time"
)

const (
	centre = 1500
	maxRD  = 350
	// scale takes a rating to the system's own units.
	scale = 173.7178
	// tau limits how fast a volatility changes.
	tau       = 0.5
	tolerance = 1e-6
	// period is the time without a match that counts as an empty rating period.
	period = 7 * 24 * time.Hour
)

// Rating is a player's strength at one game, and how sure that is.
type Rating struct {
	Rating     float64 `json:"rating"`
	RD         float64 `json:"rd"`
	Volatility float64 `json:"volatility"`
}

// New is a newcomer's rating.
var New = Rating{centre, maxRD, 0.06}

// Outcome is one opponent, and the score against them: 1, ½ or 0.
type Outcome struct {
	Against Rating
	Score   float64
}

// Idle gives the rating after this long without a match.
func (r Rating) Idle(d time.Duration) Rating {
	growth := r.Volatility * scale
	r.RD = min(maxRD, math.Sqrt(r.RD*r.RD+float64(max(0, d/period))*growth*growth))
	return r
}

// Floor is what a leaderboard ranks by: the player is very likely at least this strong.
func (r Rating) Floor() float64 { return r.Rating - 2*r.RD }

// After gives the rating after a period with these outcomes, of which there is at least one.
func (r Rating) After(outcomes []Outcome) Rating {
	mu, phi := (r.Rating-centre)/scale, r.RD/scale
	var information, surprise float64
	for _, o := range outcomes {
		doubt := o.Against.RD / scale / math.Pi
		weight := 1 / math.Sqrt(1+3*doubt*doubt)
		expected := 1 / (1 + math.Exp(-weight*(mu-(o.Against.Rating-centre)/scale)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (o.Score - expected)
	}
	sigma := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{centre + scale*(mu+phi*phi*surprise), min(maxRD, scale*phi), sigma}
}

// nextVolatility finds the root of Glickman's f by the Illinois method.
func nextVolatility(sigma, phi, variance, delta float64) float64 {
	start, spread := math.Log(sigma*sigma), phi*phi+variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// Outcomes gives a seat's against each other seat of a match. The lower place is the better.
func Outcomes(seat int, before []Rating, places []int) (outcomes []Outcome) {
	for other, against := range before {
		score := 0.5
		switch {
		case other == seat:
			continue
		case places[seat] < places[other]:
			score = 1
		case places[seat] > places[other]:
			score = 0
		}
		outcomes = append(outcomes, Outcome{against, score})
	}
	return outcomes
}
