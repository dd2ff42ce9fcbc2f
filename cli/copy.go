package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/logs"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/embedded"
	"github.com/parlor/parlor/internal/store/redis"
)

type copyCommand struct {
	Data text `config:"Data" placeholder:"DIR" help:"copy the store in this directory, whose server has stopped"`
	redisFlags
}

func (c *copyCommand) Run(call *invocation) error {
	ctx, cfg := call.ctx, &call.cfg
	stdout, stderr := call.stdout, call.stderr
	if cfg.Data == "" || cfg.Redis == "" {
		return fmt.Errorf("copy needs --data DIR and --redis URL; %w", errUsage)
	}
	if err := c.tlsFiles().load(cfg); err != nil {
		return err
	}
	from, err := embedded.OpenSource(cfg.Data)
	if err != nil {
		return fmt.Errorf("cannot copy %s: %w", cfg.Data, err)
	}
	defer from.Close()
	to, err := redis.Open(cfg.Redis, cfg.RedisPrefix, redis.Trust(cfg.RedisRoots, cfg.RedisCertificate), store.Config{
		Log: zerolog.New(logs.Console(stderr)).Level(zerolog.WarnLevel).With().Timestamp().Logger(), OnPairing: func() {}, OnOutage: func() {},
		RedisMayForget: cfg.RedisMayForget,
	})
	if errors.Is(err, redis.ErrPrefix) {
		return blame(err, "--redis-prefix")
	} else if err != nil {
		return blame(fmt.Errorf("cannot use Redis: %w", err), "--redis")
	}
	defer to.Close()

	in, p := to.Import(), progress{out: stderr, inPlace: logs.IsTerminal(stderr)}
	err = from.Export(func(item store.Item, share float64) error {
		p.count(item, share)
		if ctx.Err() != nil {
			return errors.New("it was interrupted")
		}
		return in.Add(item)
	})
	if err == nil {
		err = in.Flush()
	}
	if p.clear(); err != nil {
		return fmt.Errorf("the copy is not complete, and can be run again: %w", err)
	}
	fmt.Fprintf(stdout, "copied %s: %d items written, %d there already", &p, in.Written, p.items-in.Written-in.Kept)
	if in.Kept > 0 {
		fmt.Fprintf(stdout, ", %d left as Redis has them", in.Kept)
	}
	fmt.Fprintln(stdout)
	return nil
}

// progress is one line on a terminal, and elsewhere a line now and then.
type progress struct {
	out     io.Writer
	inPlace bool

	next                             time.Time
	items, documents, records, rooms int
}

func (p *progress) String() string {
	return fmt.Sprintf("documents %d, records %d, rooms %d", p.documents, p.records, p.rooms)
}

func (p *progress) count(item store.Item, share float64) {
	switch p.items++; item.(type) {
	case store.Document:
		p.documents++
	case store.Filing:
		p.records++
	case store.Room:
		p.rooms++
	}
	if time.Now().Before(p.next) {
		return
	}
	end, pause := "\n", 5*time.Second
	if p.inPlace {
		end, pause = "\r", 100*time.Millisecond
	}
	fmt.Fprintf(p.out, "copying, %.0f%%: %s%s", 100*share, p, end)
	p.next = time.Now().Add(pause)
}

func (p *progress) clear() {
	if p.inPlace {
		fmt.Fprint(p.out, "\x1b[K")
	}
}
