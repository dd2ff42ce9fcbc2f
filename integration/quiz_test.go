//go:build integration

package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/testbed"
)

const (
	classSize = 60
	// mostBytesForAQuestion is what a phone in that class may be sent from one question to the next.
	mostBytesForAQuestion = 40_000
)

func TestAPhoneInAClassOfSixtyIsSentLittleForAQuestion(t *testing.T) {
	t.Parallel()
	// The second question is a whole one: the first begins with the start of the match.
	c := startClass(t, testbed.StartNode(t).Site)
	c.answer(1, 0)
	cost := c.answer(2, 10*time.Second)
	t.Logf("%+v", cost)
	if cost.bytes >= mostBytesForAQuestion {
		t.Errorf("a phone was sent %d bytes", cost.bytes)
	}
}

// BenchmarkQuiz gives the worst of three questions, for any of 60 phones and a shared screen.
func BenchmarkQuiz(b *testing.B) {
	for _, spread := range []time.Duration{0, 10 * time.Second} {
		b.Run("answers-within-"+spread.String(), func(b *testing.B) {
			var worst questionCost
			for b.Loop() {
				node := testbed.StartNode(b)
				c := startClass(b, node.Site)
				c.answer(1, 0)
				for number := 2; number <= 4; number++ {
					cost := c.answer(number, spread)
					worst = questionCost{max(worst.bytes, cost.bytes), max(worst.own, cost.own), max(worst.counted, cost.counted), max(worst.revealed, cost.revealed)}
				}
				node.Kill()
			}
			b.ReportMetric(float64(worst.bytes)/1000, "KB-to-a-phone")
			b.ReportMetric(float64(worst.own.Milliseconds()), "ms-to-own-phone")
			b.ReportMetric(float64(worst.counted.Milliseconds()), "ms-to-big-screen")
			b.ReportMetric(float64(worst.revealed.Milliseconds()), "ms-last-answer-to-all")
		})
	}
}

// questionCost has the worst figures of any phone.
type questionCost struct {
	// bytes counts every message from the question's first state to the next question's.
	bytes int
	// own is from an answer until its phone shows it, and counted until the big screen has counted it.
	own, counted time.Duration
	// revealed is from the last answer until every phone has the right one.
	revealed time.Duration
}

type class struct {
	t      testing.TB
	screen *device
	phones []*device
}

func startClass(t testing.TB, site testbed.Site) *class {
	t.Helper()
	c := &class{t: t, screen: connectDevice(t, site, "Teacher")}
	questions := strings.Repeat("Which gas do plants take in to make their food?\tCarbon dioxide\tOxygen\tNitrogen\tHelium\n", 5)
	c.screen.send(`{"type":"create","game":"quiz","seats":%d,"host":true,"sit":false,"options":{"seconds":60,"questions":%q}}`, classSize, questions)
	room := c.screen.first("the room", func(m arrival) bool { return m.room != "" }).room
	for i := range classSize {
		phone := connectDevice(t, site, fmt.Sprint("Pupil number ", i+1))
		phone.send(`{"type":"join","room":%q}`, room)
		phone.first("a seat", func(m arrival) bool { return m.room != "" })
		c.phones = append(c.phones, phone)
	}
	for _, phone := range c.phones {
		phone.send(`{"type":"ready"}`)
	}
	return c
}

// answer has the phones answer a question at even steps within a time, and returns once all have the next question.
func (c *class) answer(number int, within time.Duration) (cost questionCost) {
	c.t.Helper()
	isAsked := func(m arrival) bool { return m.number == number }
	var moves []int
	for _, phone := range c.phones {
		moves = append(moves, phone.first("the question", isAsked).n)
	}
	var sent []time.Time
	for i, phone := range c.phones {
		outlast(within / classSize)
		sent = append(sent, time.Now())
		phone.send(`{"type":"move","id":"%d","n":%d,"move":%d}`, number, moves[i], i%4)
	}
	for i, phone := range c.phones {
		next := phone.first("the next question", func(m arrival) bool { return m.number > number })
		own := phone.first("its own answer", func(m arrival) bool { return isAsked(m) && m.chosen })
		revealed := phone.first("the right answer", func(m arrival) bool { return isAsked(m) && m.revealed })
		counted := c.screen.first("the count", func(m arrival) bool { return isAsked(m) && m.answered > i })
		cost.bytes = max(cost.bytes, next.bytesBefore-phone.first("the question", isAsked).bytesBefore)
		cost.own = max(cost.own, own.at.Sub(sent[i]))
		cost.counted = max(cost.counted, counted.at.Sub(sent[i]))
		cost.revealed = max(cost.revealed, revealed.at.Sub(sent[classSize-1]))
	}
	return cost
}

// device keeps little of what it is sent, so that the driver leaves the cores to the server.
type device struct {
	t      testing.TB
	socket *websocket.Conn

	mu       sync.Mutex
	arrivals []arrival
}

// arrival is a message to a device. All but the first three fields are a state's.
type arrival struct {
	at          time.Time
	bytesBefore int
	refusal     string

	room                string
	n, number, answered int
	chosen, revealed    bool
}

func connectDevice(t testing.TB, site testbed.Site, name string) *device {
	t.Helper()
	socket, err := site.Open(t.Context())
	testbed.Must(t, err)
	d := &device{t: t, socket: socket}
	var reading sync.WaitGroup
	reading.Go(d.read)
	t.Cleanup(func() {
		socket.CloseNow()
		reading.Wait()
	})
	d.send(`{"type":"hello","name":%q}`, name)
	return d
}

func (d *device) read() {
	for bytes := 0; ; {
		_, data, err := d.socket.Read(context.Background())
		if err != nil {
			return
		}
		m, view := arrival{at: time.Now(), bytesBefore: bytes}, gjson.GetBytes(data, "view")
		switch gjson.GetBytes(data, "type").Str {
		case "error":
			m.refusal = string(data)
		case "state":
			m.room, m.n = gjson.GetBytes(data, "room").Str, int(gjson.GetBytes(data, "you.n").Int())
			m.number, m.answered = int(view.Get("number").Int()), int(view.Get("answered").Int())
			m.chosen, m.revealed = view.Get("chosen").Exists(), view.Get("right").Type == gjson.Number
		}
		bytes += len(data)
		d.mu.Lock()
		d.arrivals = append(d.arrivals, m)
		d.mu.Unlock()
	}
}

func (d *device) send(format string, values ...any) {
	d.t.Helper()
	testbed.Must(d.t, d.socket.Write(d.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, values...)))
}

// first waits for the earliest message that matches. A refusal before it fails the test.
func (d *device) first(what string, matches func(arrival) bool) (found arrival) {
	d.t.Helper()
	testbed.Within(d.t, 3*testbed.Patience, what, func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		i := slices.IndexFunc(d.arrivals, func(m arrival) bool { return m.refusal != "" || matches(m) })
		if i >= 0 {
			found = d.arrivals[i]
		}
		return i >= 0
	})
	if found.refusal != "" {
		d.t.Fatalf("waiting for %s: %s", what, found.refusal)
	}
	return found
}
