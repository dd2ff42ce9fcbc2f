package main

import (
	"cmp"
	"strconv"
)

// text is JSON written by hand into a buffer that is used again.
type text []byte

func (t text) add(parts ...string) text {
	for _, part := range parts {
		t = append(t, part...)
	}
	return t
}

func (t text) number(n int) text { return strconv.AppendInt(t, int64(n), 10) }

func (t text) list(numbers ...int) text {
	t = t.add("[")
	for i, n := range numbers {
		if i > 0 {
			t = t.add(",")
		}
		t = t.number(n)
	}
	return t.add("]")
}

// broadcast encodes once what both players see, and each one's `you` after it.
func (r *room) broadcast() {
	r.frame = r.state(r.frame[:0])
	shared := len(r.frame)
	for i := range r.seats {
		s := &r.seats[i]
		if s.player == nil {
			continue
		}
		r.frame = r.frame[:shared].add(`,"you":{"seat":`).number(i).add(`,"n":`).number(s.n)
		if r.phase == "playing" && r.turn == i {
			r.frame = r.frame.add(`,"moves":["roll"]`)
		}
		r.frame = r.frame.add("}}")
		s.player.send(r.frame)
	}
}

func (r *room) state(t text) text {
	first, second := &r.seats[0], &r.seats[1]
	t = t.add(`{"type":"state","room":"`, r.code, `","seq":`).number(r.entry.seq)
	t = t.add(`,"game":"dice","options":{},"phase":"`, r.phase, `","match":"`, r.match, `","commit":"`, r.commit, `","seats":[`)
	t = second.describe(first.describe(t).add(",")).add("]")
	switch r.phase {
	case "waiting":
		return t
	case "playing":
		t = t.add(`,"banner":"Player `).number(r.turn + 1).add(`, It is your turn!!","turn":`).list(r.turn)
	default:
		results := [...]string{`"lost","won"`, `"draw","draw"`, `"won","lost"`}[1+cmp.Compare(first.score, second.score)]
		t = t.add(`,"banner":"Game Over!!","reason":"played","results":[`, results, "]")
	}
	t = t.add(`,"view":{"rolls":[`).list(first.rolls...).add(",").list(second.rolls...)
	return t.add(`],"scores":`).list(first.score, second.score).add("}")
}

func (s *seat) describe(t text) text {
	if s.player == nil {
		return t.add("null")
	}
	return t.add("{", s.player.who, `,"online":true,"ready":`, strconv.FormatBool(s.ready), "}")
}
