// Package rollcall lets one node put a question to all that are at work.
//
// A question is a line in an index that every node polls, and each answer a short-lived
// document. So nodes publish nothing of their connections until someone asks.
package rollcall

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	index = "rollcall"
	// life is how long a question waits for answers. A node that has died is given up well within it.
	life      = 10 * time.Second
	lookEvery = 20 * time.Millisecond
	maxOpen   = 100
)

var errSilent = protocol.Unavailable.Errorf("one of the nodes does not answer; try again in a moment")

// Roll is this node's part in roll calls.
type Roll[Q, A any] struct {
	Store store.Store
	// Answer speaks for this node.
	Answer func(Q) A

	answered map[string]bool // owned by the caller of Listen
}

// call is a question as it is stored. Its JSON sorts by its time.
type call[Q any] struct {
	At       int64  `json:"at"`
	ID       string `json:"id"`
	From     string `json:"from"`
	Question Q      `json:"question"`
}

func (c call[Q]) answerKey(node string) string { return index + ":" + c.ID + ":" + node }

// Ask gives the answer of each live node.
func (r *Roll[Q, A]) Ask(question Q) ([]A, error) {
	others, err := r.Store.OtherNodes()
	if err != nil || len(others) == 0 {
		return []A{r.Answer(question)}, err
	}
	c := call[Q]{r.Store.Now(), rand.Text(), r.Store.Node(), question}
	line := []store.Line{{Index: index, Text: string(protocol.Encode(c))}}
	if err := r.Store.Index(nil, line); err != nil {
		return nil, err
	}
	defer func() { _ = r.Store.Index(line, nil) }() // or Listen does, once it is old
	answers, heard := []A{r.Answer(question)}, map[string]bool{}
	for began := time.Now(); time.Since(began) < life; time.Sleep(lookEvery) {
		more, complete, err := r.collect(c, heard)
		if answers = append(answers, more...); complete || err != nil {
			return answers, err
		}
	}
	return nil, errSilent
}

// collect gives the answers that have come from nodes not heard before.
func (r *Roll[Q, A]) collect(c call[Q], heard map[string]bool) (answers []A, complete bool, err error) {
	others, err := r.Store.OtherNodes()
	complete = true
	for _, node := range others {
		if heard[node] {
			continue
		}
		stored, err := r.Store.Get(c.answerKey(node))
		if err != nil {
			return nil, false, err
		}
		var answer A
		if heard[node] = json.Unmarshal(stored[0], &answer) == nil; heard[node] {
			answers = append(answers, answer)
		}
		complete = complete && heard[node]
	}
	return answers, complete, err
}

// Listen answers the other nodes' open questions. It must be called often, by one goroutine.
func (r *Roll[Q, A]) Listen() error {
	lines, err := r.Store.Lines(index, "", maxOpen)
	answered := map[string]bool{}
	for _, line := range lines {
		var c call[Q]
		var failure error
		switch understood := json.Unmarshal([]byte(line), &c) == nil; {
		case c.At < r.Store.Now()-life.Milliseconds():
			failure = r.Store.Index([]store.Line{{Index: index, Text: line}}, nil)
		case understood && c.From != r.Store.Node() && !r.answered[c.ID]:
			failure = r.Store.Put(c.answerKey(r.Store.Node()), nil, protocol.Encode(r.Answer(c.Question)), life)
		}
		if answered[c.ID] = failure == nil || errors.Is(failure, store.ErrChanged); !answered[c.ID] {
			err = failure
		}
	}
	r.answered = answered
	return err
}
