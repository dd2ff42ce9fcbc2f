package replays

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/testbed"
)

// counting is a game that counts the moves that it is made to play.
type counting struct {
	applied atomic.Int64
	// padding makes each view so many bytes longer.
	padding int
	// hold, if set, keeps a match from starting until it is closed.
	hold chan struct{}
}

type count struct {
	game  *counting
	moves int
}

func (*count) Turn() []int             { return []int{0} }
func (*count) Moves(int) []int         { return []int{1} }
func (*count) Results() []games.Result { return nil }

func (c *count) Apply(int, int, *games.Rand) {
	c.game.applied.Add(1)
	c.moves++
}

func (c *count) View(games.Viewer) string {
	return fmt.Sprint(c.moves) + strings.Repeat(" ", c.game.padding)
}

type clonedCount struct{ count }

func (c *clonedCount) Clone() games.State[int, string] { return new(*c) }

func (g *counting) replays(clones bool) *Replays {
	return New([]*games.Game{games.Define(games.Def[int, string]{
		ID: "count", Title: "Count", Offers: []games.Offer{games.OfferUndo}, Seats: func(games.Options) []int { return []int{1} },
		New: func(games.Setup, *games.Rand) games.State[int, string] {
			if g.hold != nil {
				<-g.hold
			}
			if clones {
				return &clonedCount{count{game: g}}
			}
			return &count{game: g}
		},
		Export: &games.Export[string]{Extension: "txt", MediaType: "text/plain", Write: func(view string, story games.Story) []byte {
			return []byte(story.Names[0] + " " + view)
		}},
	})})
}

// recordOf has so many moves, and then so many more that are each taken back.
func recordOf(name string, moves, takebacks int) []byte {
	const move, undo = `{"seat":0,"move":1},`, `{"seat":0,"undo":true},`
	return fmt.Appendf(nil, `{"format":2,"match":"m","game":"count","rules":1,"seats":[{"id":"a","name":%q}],"salts":[""],"moves":[%s{"seat":0,"forfeit":"resigned"}]}`,
		name, strings.Repeat(move, moves)+strings.Repeat(move+undo, takebacks))
}

func unzipped(t *testing.T, file File) string {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(file.Data))
	testbed.Must(t, err)
	text, err := io.ReadAll(reader)
	testbed.Must(t, err)
	return string(text)
}

func TestReadersShareOneReplayUntilTheRecordChanges(t *testing.T) {
	game := &counting{}
	replays := game.replays(false)
	var readers sync.WaitGroup
	for range 100 {
		readers.Go(func() {
			if file, err := replays.Export(t.Context(), recordOf("Ada", 50, 0), record.Extras{}); string(file.Data) != "Ada 50" {
				t.Errorf("the export is %q (%v)", file.Data, err)
			}
		})
	}
	readers.Wait()
	if applied := game.applied.Load(); applied != 50 {
		t.Errorf("%d moves were played, want 50", applied)
	}
	if file, err := replays.Export(t.Context(), recordOf("Nobody", 50, 0), record.Extras{}); string(file.Data) != "Nobody 50" {
		t.Errorf("the export of the changed record is %q (%v)", file.Data, err)
	}
}

func TestAReaderWaitsForACoreUntilItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := &counting{hold: make(chan struct{})}
		defer close(game.hold)
		replays := game.replays(false)
		for i := 0; replays.cores.TryAcquire(1); i++ {
			replays.cores.Release(1)
			go func() { _, _ = replays.Views(context.Background(), recordOf("Ada", i, 0)) }()
			synctest.Wait()
		}
		ctx, cancel := context.WithTimeout(t.Context(), testbed.Patience)
		defer cancel()
		if _, err := replays.Views(ctx, recordOf("Lin", 1, 0)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the error is %v", err)
		}
	})
}

func TestATakebackCostsLittle(t *testing.T) {
	data := recordOf("Ada", 2999, 100)
	plain := &counting{}
	file, err := plain.replays(false).Export(t.Context(), data, record.Extras{})
	if applied := plain.applied.Load(); string(file.Data) != "Ada 2999" || applied != 2999 {
		t.Errorf("the export is %q (%v), after %d moves", file.Data, err, applied)
	}

	cloned := &counting{}
	file, err = cloned.replays(true).Views(t.Context(), data)
	testbed.Must(t, err)
	if applied := cloned.applied.Load(); applied > 2999+100*8 {
		t.Errorf("the views took %d moves", applied)
	}
	same, err := plain.replays(false).Views(t.Context(), data)
	testbed.Must(t, err)
	if views := unzipped(t, file); views != unzipped(t, same) || !strings.HasSuffix(views, `"2999","3000","2999","2999"]}`) {
		t.Errorf("the views end in %s", views[len(views)-50:])
	}
}

func TestViewsAreLimited(t *testing.T) {
	game := &counting{padding: 1 << 20}
	_, err := game.replays(false).Views(t.Context(), recordOf("Ada", 1000, 0))
	if applied := game.applied.Load(); !errors.Is(err, ErrTooLong) || applied > 32 {
		t.Errorf("the error is %v, after %d moves", err, applied)
	}
}
