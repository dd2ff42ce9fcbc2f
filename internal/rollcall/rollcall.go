// Package rollcall lets one node put a question to all that are up.
//
// The question and the answers are published, so nodes share nothing of their connections until someone asks.
package rollcall

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	topic = "rollcall"
	// askFor is how long a question waits for answers. A node that has died is given up well within it.
	askFor = 10 * time.Second
	// askAgainIn is for a message that was lost, or a node that has died.
	askAgainIn = time.Second
)

var errSilent = protocol.Unavailable.Englishf("one of the nodes does not answer; try again in a moment")

// Roll is this node's part in roll calls.
type Roll[Q, A any] struct {
	// Set once.
	store     store.Store
	answer    func(Q) A
	answering sync.WaitGroup

	// Guarded by mu.
	mu     sync.Mutex
	asking map[string]*call[A] // by id
	closed bool
}

// call is a question that waits for its answers.
type call[A any] struct {
	answers map[string]A // by node
	heard   chan struct{}
}

// message is a question, or one node's answer to it.
type message[Q, A any] struct {
	ID       string `json:"id"`
	Node     string `json:"node,omitempty"` // which a question lacks
	Question Q      `json:"question,omitzero"`
	Answer   A      `json:"answer,omitzero"`
}

// New has this node answer every question with a function, until Close.
func New[Q, A any](s store.Store, answer func(Q) A) *Roll[Q, A] {
	r := &Roll[Q, A]{store: s, answer: answer, asking: map[string]*call[A]{}}
	s.Subscribe(topic, r.hear)
	return r
}

// Close waits for the answers that this node is giving.
func (r *Roll[Q, A]) Close() {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	r.answering.Wait()
}

// Ask gives the answer of each live node.
func (r *Roll[Q, A]) Ask(question Q) ([]A, error) {
	id, c := rand.Text(), &call[A]{answers: map[string]A{}, heard: make(chan struct{}, 1)}
	r.mu.Lock()
	r.asking[id] = c
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.asking, id)
	}()
	for range askFor / askAgainIn {
		nodes, err := r.store.Nodes()
		if err != nil {
			return nil, err
		}
		if len(nodes) == 1 {
			return []A{r.answer(question)}, nil
		}
		r.store.Publish(topic, protocol.Encode(message[Q, A]{ID: id, Question: question}))
		if answers, complete := r.await(c, nodes); complete {
			return answers, nil
		}
	}
	return nil, errSilent
}

func (r *Roll[Q, A]) await(c *call[A], nodes []store.Node) (answers []A, complete bool) {
	timeUp := time.After(askAgainIn)
	for {
		r.mu.Lock()
		nodes = slices.DeleteFunc(nodes, func(node store.Node) bool {
			answer, heard := c.answers[node.ID]
			if heard {
				answers = append(answers, answer)
			}
			return heard
		})
		r.mu.Unlock()
		if len(nodes) == 0 {
			return answers, true
		}
		select {
		case <-c.heard:
		case <-timeUp:
			return nil, false
		}
	}
}

func (r *Roll[Q, A]) hear(data []byte) {
	var m message[Q, A]
	if json.Unmarshal(data, &m) != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.Node == "" && !r.closed {
		r.answering.Go(func() { r.reply(m.ID, m.Question) })
	}
	if c := r.asking[m.ID]; c != nil && m.Node != "" {
		c.answers[m.Node] = m.Answer
		select {
		case c.heard <- struct{}{}:
		default:
		}
	}
}

func (r *Roll[Q, A]) reply(id string, question Q) {
	nodes, _ := r.store.Nodes() // which has this node even if the store is down
	r.store.Publish(topic, protocol.Encode(message[Q, A]{ID: id, Node: nodes[0].ID, Answer: r.answer(question)}))
}
