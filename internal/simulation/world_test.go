package simulation

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
)

// world is one run. Only the story and the errors are for other goroutines than the test's.
type world struct {
	ledger
	rng    *rand.Rand
	began  time.Time
	story  list[string]
	errors list[string] // that nodes have logged

	dir      string
	disk     *disk        // nil on Redis
	redis    *redisServer // nil on a directory
	keep     time.Duration
	nodes    []*node // nil where a node is down
	receiver *receiver
	people   []*person
	// calmSince is when the last fault of a node or the store ended.
	calmSince time.Time
}

// list is a slice that any goroutine may add to.
type list[T any] struct {
	mu    sync.Mutex
	items []T
}

func (l *list[T]) add(item T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, item)
}

// read gives the items, and forgets them.
func (l *list[T]) read() []T {
	l.mu.Lock()
	defer l.mu.Unlock()
	items := l.items
	l.items = nil
	return items
}

func newWorld(s setting) *world {
	time.Sleep(time.Until(time.Date(2030, 1, 4, 17, 59, 0, 0, time.UTC))) // a bubble begins when times had a digit fewer
	w := &world{ledger: newLedger(), began: time.Now(), dir: s.dir, nodes: make([]*node, s.nodes), receiver: newReceiver()}
	w.reseed(0)
	if s.onRedis {
		w.redis = newRedis()
	} else {
		w.disk = newDisk()
	}
	for _, label := range []string{"ada", "bo", "cy", "di", "eve"} {
		p := &person{world: w, label: label}
		p.takeNewName()
		w.people = append(w.people, p)
	}
	return w
}

func (w *world) close() {
	for _, n := range w.running() {
		n.kill()
		_ = n.stop() // it has lost its store
	}
	for _, p := range w.people {
		p.dropTab()
	}
	for _, m := range w.members {
		m.dropTab()
	}
	_ = w.receiver.server.Close()
	if w.redis != nil {
		w.redis.Close()
	}
	time.Sleep(time.Minute) // any goroutine that is left after this fails the bubble
}

func (w *world) reseed(seed uint64) { w.rng = rand.New(rand.NewPCG(seed, 0)) }

func (w *world) tell(format string, args ...any) {
	line := fmt.Sprintf("%14s ", time.Since(w.began)) + fmt.Sprintf(format, args...)
	w.story.add(line)
	if *showSteps {
		fmt.Println(line)
	}
}

func (w *world) chance(percent int) bool { return w.rng.IntN(100) < percent }

func oneOf[T any](w *world, choices ...T) T { return choices[w.rng.IntN(len(choices))] }

// recent picks from a list, mostly from its end. It gives nil if the list is empty.
func recent[T any](w *world, all []*T) *T {
	if len(all) == 0 {
		return nil
	}
	if w.chance(80) {
		all = all[max(0, len(all)-2):]
	}
	return oneOf(w, all...)
}

func (w *world) someone() *person { return oneOf(w, w.people...) }

func (w *world) several(count int) []*person {
	people := slices.Clone(w.people)
	w.rng.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	return people[:count]
}

func (w *world) take(a action) {
	w.tell("%s", a.name)
	a.do(w)
	w.pass(20 * time.Millisecond)
	w.readNewRecords()
}

// pass lets time go by.
func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	w.listen()
	if !w.calm() {
		w.calmSince = time.Now()
	}
	w.noteTime(w.calmSince)
}

// listen waits until all is still, and takes in what has reached the people and the receiver.
func (w *world) listen() {
	synctest.Wait()
	for _, p := range w.people {
		p.readFrames()
	}
	for _, post := range w.receiver.posts.read() {
		if post.isPush() {
			w.notePush(post)
			continue
		}
		w.checkReply("a webhook", post.body)
		w.notePost(post)
	}
	for _, message := range w.errors.read() {
		checkLoggedError(message)
	}
}

func (w *world) running() []*node {
	return slices.DeleteFunc(slices.Clone(w.nodes), func(n *node) bool { return n == nil })
}

func (w *world) calm() bool {
	return !slices.ContainsFunc(w.nodes, func(n *node) bool { return n == nil || n.dead.Load() || !n.toRedis.works() })
}

// someNode gives a node that runs, and starts one if none does.
func (w *world) someNode() *node {
	w.bury()
	if len(w.running()) == 0 {
		w.start(0)
	}
	return oneOf(w, w.running()...)
}

func (w *world) start(slot int) {
	name := fmt.Sprint("node", slot+1)
	w.tell("  %s starts", name)
	w.nodes[slot], w.calmSince = startNode(w, name), time.Now()
}

func (w *world) stop(n *node) {
	healthy := !n.dead.Load() && n.toRedis.works()
	if !n.dead.Load() {
		w.tell("  %s stops", n.name)
	}
	w.nodes[slices.Index(w.nodes, n)] = nil
	if err := n.stop(); err != nil && healthy {
		fail("a node stops cleanly: %w", err)
	}
	w.listen()
}

// bury clears away the nodes that have died.
func (w *world) bury() {
	for _, n := range w.running() {
		if n.dead.Load() {
			w.stop(n)
		}
	}
}

// stopAll stops each node, cleanly or not.
func (w *world) stopAll() {
	for _, n := range w.running() {
		if w.chance(50) {
			n.kill()
		}
		w.stop(n)
	}
}

// mend ends every fault of the nodes and their links, and waits until all are ready.
func (w *world) mend() {
	w.bury()
	for slot, n := range w.nodes {
		if n == nil {
			w.start(slot)
		} else if !n.toRedis.works() {
			w.tell("  %s reaches Redis again", n.name)
			n.toRedis.mend()
			w.calmSince = time.Now()
		}
	}
	for _, n := range w.nodes {
		for began := time.Now(); w.callNode(n, http.MethodGet, "/readyz", "", "").status != http.StatusOK; w.pass(250 * time.Millisecond) {
			if time.Since(began) > 5*time.Second {
				fail("a node is ready 5 s after a fault: %s is not", n.name)
			}
		}
	}
}

// goAway lets a long time go by with no node. An idle node works many times a second, so days with one would take too long.
func (w *world) goAway(d time.Duration) {
	w.stopAll()
	w.tell("  %s go by", d)
	w.pass(d)
	w.mend()
}

func (w *world) contents() []stored {
	w.listen()
	if w.redis != nil {
		return w.redis.contents()
	}
	return w.disk.contents(w.dir)
}

// response has the status 0 if there was none.
type response struct {
	status int
	gjson.Result
}

func (r response) ok() bool { return r.status/100 == 2 }

func (w *world) get(path string) response {
	return w.callNode(w.someNode(), http.MethodGet, path, "", "")
}

// call is for a request that changes something, and so belongs in the story.
func (w *world) call(method, path, token, body string) response {
	n := w.someNode()
	r := w.callNode(n, method, path, token, body)
	w.tell("  %s %s %s on %s: %d %s", method, path, body, n.name, r.status, strings.TrimSpace(r.Raw))
	return r
}

func (w *world) callNode(n *node, method, path, token, body string) response {
	request, err := http.NewRequest(method, "http://"+nodeHost+path, strings.NewReader(body))
	must(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	answer, err := n.client.Do(request)
	if err != nil {
		return response{}
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err != nil {
		return response{}
	}
	w.checkReply(method+" "+path, string(text))
	return response{answer.StatusCode, gjson.ParseBytes(text)}
}
