package erasure

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/jobs"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

// The kinds of job. The key of an erasure is its mark, and that of a rewrite is its time.
const (
	JobKind     = "erasure"
	RewriteKind = "rewrite"
)

const (
	// answerWithin is how long a request waits for the features, after which the job goes on without it.
	answerWithin = 2 * time.Second
	// writeBackIn is how long after a gap the journals have been written back.
	writeBackIn    = 3 * time.Second
	erasuresAtOnce = 16
	// clockSlack is more than a node's idea of the store's time usually lags.
	clockSlack = 5 * time.Millisecond
)

var (
	// secondPassIn is when an erasure is carried out again, for writes that were under way as it began.
	secondPassIn = timing.Settable("settle", 20*time.Second)
	// rewriteEvery is the least time between two rewrites of the store's files.
	rewriteEvery = timing.Settable("rewrite", time.Hour)
)

// Config is what an [Eraser] needs.
type Config struct {
	Store store.Store
	Marks *Marks
	Jobs  *jobs.Runner
	// Leave has a player leave their rooms. It comes before the mark, so that the matches that they give up count.
	Leave func(player string) error
	// Erase takes the name out of every feature. It is safe to repeat.
	Erase func(context.Context, Mark) error
	// Rewrite, if given, clears deleted data out of the store's files.
	Rewrite func(context.Context) error
}

// Eraser carries out erasures.
type Eraser struct {
	cfg     Config
	open    context.Context
	shut    context.CancelFunc
	missed  chan struct{}
	running sync.WaitGroup
}

// NewEraser makes an eraser, which the caller must close.
func NewEraser(cfg Config) *Eraser {
	e := &Eraser{cfg: cfg, missed: make(chan struct{}, 1)}
	e.open, e.shut = context.WithCancel(context.Background())
	cfg.Jobs.Handle(JobKind, erasuresAtOnce, e.runJob)
	if cfg.Rewrite != nil {
		cfg.Jobs.Handle(RewriteKind, 1, func(ctx context.Context, _ string) (int64, error) { return 0, cfg.Rewrite(ctx) })
	}
	cfg.Store.Subscribe(topic, func(message []byte) {
		if message == nil {
			select {
			case e.missed <- struct{}{}:
			default:
			}
		}
	})
	e.running.Go(e.writeBack)
	return e
}

// Close waits for the eraser's goroutine.
func (e *Eraser) Close() {
	e.shut()
	e.running.Wait()
}

// Erase erases a player. After nil the erasure is stored, and whatever is left of it is a job.
func (e *Eraser) Erase(player string) error {
	if err := e.cfg.Leave(player); err != nil {
		return err
	}
	// All that the player did before this call must be dated before the mark, and all that they do after it later, on any node.
	time.Sleep(clockSlack)
	mark := Mark{player, e.cfg.Store.Now()}
	defer time.Sleep(clockSlack)
	if err := e.schedule(mark, secondPassIn); err != nil {
		return err
	}
	if err := e.cfg.Marks.put(mark); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(e.open, answerWithin)
	defer cancel()
	if err := e.cfg.Erase(ctx, mark); err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return e.schedule(mark, 0)
}

func (e *Eraser) schedule(mark Mark, in time.Duration) error {
	return e.cfg.Store.Schedule(store.Job{Kind: JobKind, Key: mark.String(), At: e.cfg.Store.Now() + in.Milliseconds()})
}

func (e *Eraser) runJob(ctx context.Context, key string) (next int64, err error) {
	mark, began := parseMark(key), e.cfg.Store.Now()
	if err := e.cfg.Marks.put(mark); err != nil {
		return 0, err
	}
	if err := e.cfg.Erase(ctx, mark); err != nil {
		return 0, err
	}
	if secondPass := mark.At + secondPassIn.Milliseconds(); began < secondPass {
		return secondPass, nil
	}
	return 0, e.scheduleRewrite()
}

// scheduleRewrite has the erasures of one period share a rewrite. It leaves a minute for what they have set going.
func (e *Eraser) scheduleRewrite() error {
	if e.cfg.Rewrite == nil {
		return nil
	}
	at := time.UnixMilli(e.cfg.Store.Now()).Add(min(time.Minute, rewriteEvery) + rewriteEvery).Truncate(rewriteEvery).UnixMilli()
	return e.cfg.Store.Schedule(store.Job{Kind: RewriteKind, Key: store.Stamp(at), At: at})
}

// writeBack schedules the erasures of the last hour again after each gap, since the store may have lost them.
func (e *Eraser) writeBack() {
	for wait := recentFor; ; {
		lost := wait < recentFor
		select {
		case <-e.open.Done():
			return
		case <-e.missed:
			lost = true
		case <-time.After(wait):
		}
		wait = recentFor
		for _, mark := range e.cfg.Marks.lastHour() {
			if lost && e.schedule(mark, writeBackIn) != nil {
				wait = time.Second
				break
			}
		}
	}
}
