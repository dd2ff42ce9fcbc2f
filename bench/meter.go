package main

import (
	"context"
	"errors"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"github.com/redis/go-redis/v9"
)

// A reading is a site's counters at one moment. CPU is in seconds, the kernel's share included.
type reading struct {
	at                            time.Time
	servers, redis, load, machine float64
	redisScripts, redisCommands   float64
	memory                        float64 // the servers' resident bytes
}

func (s *site) read(ctx context.Context) (reading, error) {
	var errs []error
	stat := func(pid int) (stat procfs.ProcStat) {
		proc, err := procfs.NewProc(pid)
		if err == nil {
			stat, err = proc.Stat()
		}
		errs = append(errs, err)
		return stat
	}
	r := reading{at: time.Now(), load: stat(os.Getpid()).CPUTime()}
	for _, node := range s.nodes {
		used := stat(node.cmd.Process.Pid)
		r.servers += used.CPUTime()
		r.memory += float64(used.ResidentMemory())
	}
	if s.redis != nil {
		r.redis = stat(s.redis.cmd.Process.Pid).CPUTime()
		errs = append(errs, r.countCommands(ctx, s.redis.addr))
	}
	return r, errors.Join(append(errs, r.readMachine())...)
}

func (r *reading) readMachine() error {
	fs, err := procfs.NewDefaultFS()
	if err != nil {
		return err
	}
	stat, err := fs.Stat()
	cpu := stat.CPUTotal
	r.machine = cpu.User + cpu.Nice + cpu.System + cpu.IRQ + cpu.SoftIRQ + cpu.Steal
	return err
}

// countCommands counts those that scripts run too, as Redis does.
func (r *reading) countCommands(ctx context.Context, addr string) error {
	client := redis.NewClient(&redis.Options{Addr: addr})
	defer client.Close()
	info, err := client.InfoMap(ctx, "commandstats").Result()
	for command, stats := range info["Commandstats"] {
		first, _, _ := strings.Cut(stats, ",")
		calls, _ := strconv.ParseFloat(strings.TrimPrefix(first, "calls="), 64)
		r.redisCommands += calls
		if strings.HasPrefix(command, "cmdstat_eval") {
			r.redisScripts += calls
		}
	}
	return err
}

// noiseSince is the CPU that the rest of the machine used, in per cent of one core.
func (r reading) noiseSince(before reading) float64 {
	others := func(r reading) float64 { return r.machine - r.servers - r.redis - r.load }
	return math.Round(max(0, 100*(others(r)-others(before))/r.at.Sub(before.at).Seconds()))
}
