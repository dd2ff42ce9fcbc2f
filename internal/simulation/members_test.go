package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

// member is someone on the owner's list. They only log in, and stay connected.
type member struct {
	person
	// keys has every key that they were given. Only the last works, and none once they are gone.
	keys []string
	gone bool
	// inDoubt is true once a change got no answer, after which nothing is known of them.
	inDoubt bool
}

func (m *member) logIn(n *node, key string) reply {
	return m.open(n, request{Type: "hello", Auth: key})
}

func addMember(w *world) {
	m := &member{person: person{world: w, label: fmt.Sprint("member", len(w.members))}, inDoubt: true}
	m.takeNewName()
	w.members = append(w.members, m)
	answer := w.call(http.MethodPost, "/admin/members", adminToken, fmt.Sprintf(`{"names":[%q]}`, m.name()))
	if !answer.ok() {
		return
	}
	m.id, m.keys, m.inDoubt = answer.Get("members.0.id").Str, []string{answer.Get("members.0.key").Str}, false
	if welcome := m.logIn(w.someNode(), m.keys[0]); welcome.code() == "bad_auth" {
		fail("a new key works at once: %s is told %s", m.label, welcome.Raw)
	}
}

func changeMember(w *world) {
	m := recent(w, w.members)
	if m == nil || m.gone || m.inDoubt {
		addMember(w)
		return
	}
	var answer response
	switch path := "/admin/members/" + m.id; w.rng.IntN(4) {
	case 0:
		m.takeNewName()
		answer = w.call(http.MethodPatch, path, adminToken, fmt.Sprintf(`{"name":%q}`, m.name()))
	case 1:
		answer = w.call(http.MethodPost, path+"/key", adminToken, "")
		m.keys = append(m.keys, answer.Get("key").Str)
	case 2:
		answer, m.gone = w.call(http.MethodDelete, path, adminToken, ""), true
	case 3:
		answer, m.gone = w.call(http.MethodDelete, "/admin/players/"+m.id, adminToken, ""), true
		if answer.ok() {
			w.erasures = append(w.erasures, erasure{time.Now(), slices.Clone(m.names)})
		}
	}
	m.inDoubt = !answer.ok()
}

// membersStay holds every node to each member's latest key and name.
func membersStay(w *world) error {
	for _, m := range w.members {
		if m.inDoubt {
			continue
		}
		if m.tab != nil {
			m.tab.frames.read() // which may be from before an erasure
		}
		m.readFrames()
		if m.gone && m.tab != nil {
			return fmt.Errorf("%s is no member, and is still connected", m.label)
		}
		for _, n := range w.nodes {
			for i, key := range m.keys {
				answer, works := m.logIn(n, key), !m.gone && i == len(m.keys)-1
				if answer.ok() != works || answer.inDoubt() || works && answer.Get("player.name").Str != m.name() {
					return fmt.Errorf("key %d of %s works: %t; %s answers %s", i, m.name(), works, n.name, answer.Raw)
				}
			}
		}
	}
	return nil
}
