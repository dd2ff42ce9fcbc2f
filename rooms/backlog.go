package rooms

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
)

// pastLines is how much of the chat a newcomer can ask for.
const pastLines = 20

// backlog has the latest lines, oldest first: as many asides as other lines, since a player hears only the others.
type backlog []line

// add reports whether the line is new.
func (b *backlog) add(l line) bool {
	if l.ID == "" || slices.ContainsFunc(*b, func(held line) bool { return held.ID == l.ID }) {
		return false
	}
	lines := append(*b, l)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.At, b.At) })
	alike := func(held line) bool { return held.Aside == l.Aside }
	if count := len(slices.DeleteFunc(slices.Clone(lines), func(held line) bool { return !alike(held) })); count > pastLines {
		oldest := slices.IndexFunc(lines, alike)
		lines = slices.Delete(lines, oldest, oldest+1)
	}
	*b = lines
	return true
}

// after dates a new line. It follows all that this node has heard, though nodes' ideas of the time differ a little.
func (b *backlog) after(now int64) int64 {
	if len(*b) == 0 {
		return now
	}
	return max(now, (*b)[len(*b)-1].At+1)
}

// retell sends a connection that has asked the last of these lines that it could have heard.
func retell(v *Visit, lines []line) {
	if !v.wantsPast {
		return
	}
	heard := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.Aside && !v.watching })
	for _, l := range heard[max(0, len(heard)-pastLines):] {
		v.deliver(Guest.Send, append(slices.Clone(l.Message[:len(l.Message)-1]), `,"past":true}`...))
	}
}

// recall passes between nodes. One that has just loaded a room asks with an empty one, and those that hold lines answer.
type recall struct {
	Lines []line `json:"lines,omitempty"`
}

func (r *room) askForBacklog() { r.stored.Recall(protocol.Encode(recall{})) }

func (r *room) hearRecall(heard recall) {
	if len(heard.Lines) == 0 {
		if len(r.backlog) > 0 {
			r.stored.Recall(protocol.Encode(recall{r.backlog}))
		}
		return
	}
	news := slices.DeleteFunc(heard.Lines, func(l line) bool { return !r.backlog.add(l) })
	if len(news) == 0 {
		return
	}
	for _, v := range r.presence.visits() {
		retell(v, news)
	}
}
