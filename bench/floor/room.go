package main

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"time"
)

const rollsEach = 5

type seat struct {
	player   *player
	ready    bool
	salt     string
	n, score int
	rolls    []int
}

type room struct {
	// Set once.
	code    string
	journal journal
	inbox   chan *request

	// Owned by run.
	entry                entry
	frame                text
	phase, match, commit string
	seed                 [32]byte
	turn, draws          int
	seats                [2]seat
}

func newRoom(code string, j journal) *room {
	r := &room{code: code, journal: j, inbox: make(chan *request, 4), phase: "waiting"}
	r.entry = entry{room: code, stored: make(chan struct{}, 1)}
	r.drawSeed()
	return r
}

func (r *room) run() {
	for req := range r.inbox {
		i, ok := r.apply(req)
		if !ok {
			req.from.ws.CloseNow()
			continue
		}
		r.store(req, i)
		r.broadcast()
	}
}

// apply returns the sender's seat, and whether the request was in order.
func (r *room) apply(req *request) (i int, ok bool) {
	i = r.seatOf(req.from)
	switch {
	case req.Type == "create" || req.Type == "join":
		if i = r.seatOf(nil); i < 0 {
			return i, false
		}
		r.seats[i].player = req.from
	case req.Type == "ready" && i >= 0 && r.phase != "playing":
		r.seats[i].ready, r.seats[i].salt = true, req.Salt
		if r.seats[1-i].ready {
			r.start()
		}
	case req.Move == "roll" && r.phase == "playing" && i == r.turn && req.N == r.seats[i].n:
		r.roll()
	default:
		return i, false
	}
	return i, true
}

func (r *room) seatOf(p *player) int {
	return slices.Index([]*player{r.seats[0].player, r.seats[1].player}, p)
}

func (r *room) start() {
	r.phase, r.match, r.turn, r.draws = "playing", rand.Text()[:16], 0, 0
	for i := range r.seats {
		s := &r.seats[i]
		s.ready, s.score, s.rolls = false, 0, s.rolls[:0]
	}
}

func (r *room) roll() {
	block := hmac.New(sha256.New, r.seed[:])
	block.Write([]byte("game:" + r.seats[0].salt + ":" + r.seats[1].salt + ":" + strconv.Itoa(r.draws)))
	die := int(binary.BigEndian.Uint32(block.Sum(nil))%6) + 1

	s := &r.seats[r.turn]
	s.n, s.score, s.rolls = s.n+1, s.score+die, append(s.rolls, die)
	r.turn, r.draws = 1-r.turn, r.draws+1
	if len(r.seats[1].rolls) == rollsEach {
		r.phase = "finished"
		r.drawSeed()
	}
}

func (r *room) drawSeed() {
	rand.Read(r.seed[:])
	sum := sha256.Sum256(r.seed[:])
	r.commit = hex.EncodeToString(sum[:])
}

// store returns once the journal holds all that a replay would need of the request.
func (r *room) store(req *request, seat int) {
	event := r.entry.event[:0].add(`{"op":"`, req.Type, `","seat":`).number(seat).add(`,"at":`).number(int(time.Now().UnixMilli()))
	switch {
	case req.Type == "move" && r.phase == "finished":
		event = event.add(`,"move":"roll","seed":"`, hex.EncodeToString(r.seed[:]), `"}`)
	case req.Type == "move":
		event = event.add(`,"move":"roll"}`)
	case req.Type == "ready":
		event = event.add(`,"salt":"`, req.Salt, `","match":"`, r.match, `"}`)
	default:
		event = event.add(`,`, req.from.who, `}`)
	}
	r.entry.seq, r.entry.event = r.entry.seq+1, event
	r.journal.append(&r.entry)
}
