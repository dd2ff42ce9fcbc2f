// Package metrics has the Prometheus metrics of a node. No label holds text that a client chose.
package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// Metrics counts from the moment it is made, whether or not it is registered.
type Metrics struct {
	moves, outages        prometheus.Counter
	storing, delivering   prometheus.Histogram
	errors, matches, jobs *prometheus.CounterVec
}

// New starts the counters for these games at zero.
func New(list []*games.Game) *Metrics {
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: "parlor", Name: name, Help: help}
	}
	seconds := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{
			Namespace: "parlor", Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(25e-6, 2, 18),
		})
	}
	m := &Metrics{
		moves:      prometheus.NewCounter(counter("moves_total", "Moves stored by this node.")),
		outages:    prometheus.NewCounter(counter("store_outages_total", "Times that the store stopped taking writes.")),
		errors:     prometheus.NewCounterVec(counter("errors_total", "Refused messages and HTTP requests."), []string{"code"}),
		matches:    prometheus.NewCounterVec(counter("matches_total", "Matches that this node ended."), []string{"game", "reason"}),
		jobs:       prometheus.NewCounterVec(counter("jobs_total", "Runs of work that was due, such as timeouts, erasures and webhooks."), []string{"kind", "result"}),
		storing:    seconds("move_store_seconds", "Time to store a move."),
		delivering: seconds("move_deliver_seconds", "Time from a move being stored until its state is with the players' sockets."),
	}
	// A counter that starts at 0 shows its first rise.
	for _, code := range protocol.Codes {
		m.errors.WithLabelValues(string(code))
	}
	for _, game := range list {
		for _, reason := range protocol.Reasons {
			m.matches.WithLabelValues(engine.Of(game).Info().ID, reason)
		}
	}
	return m
}

// Gauges are read at each scrape.
type Gauges struct {
	Connections, Rooms, Queued func() int
	// StoreUsed is from 0 to 1.
	StoreUsed func() float64
}

// Register adds every metric to a registry, or none if it fails.
func (m *Metrics) Register(registry prometheus.Registerer, gauges Gauges) (unregister func(), err error) {
	gauge := func(name, help string, read func() float64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "parlor", Name: name, Help: help}, read)
	}
	whole := func(count func() int) func() float64 {
		return func() float64 { return float64(count()) }
	}
	var registered []prometheus.Collector
	unregister = func() {
		for _, collector := range registered {
			registry.Unregister(collector)
		}
	}
	for _, collector := range []prometheus.Collector{
		m.moves, m.outages, m.errors, m.matches, m.jobs, m.storing, m.delivering,
		gauge("connections", "Open WebSockets.", whole(gauges.Connections)),
		gauge("rooms", "Rooms in this node's memory.", whole(gauges.Rooms)),
		gauge("queue_length", "Connections to this node that wait for a quick match.", whole(gauges.Queued)),
		gauge("store_used_ratio", "How full the store is. Play pauses at 1.", gauges.StoreUsed),
	} {
		if err := registry.Register(collector); err != nil {
			unregister()
			return nil, err
		}
		registered = append(registered, collector)
	}
	return unregister, nil
}

// Moved counts a move, with the time that it took to store and then to deliver.
func (m *Metrics) Moved(storing, delivering time.Duration) {
	m.moves.Inc()
	m.storing.Observe(storing.Seconds())
	m.delivering.Observe(delivering.Seconds())
}

// Refused counts a refused message or HTTP request.
func (m *Metrics) Refused(code protocol.Code) { m.errors.WithLabelValues(string(code)).Inc() }

// MatchEnded counts a match that this node ended.
func (m *Metrics) MatchEnded(game, reason string) { m.matches.WithLabelValues(game, reason).Inc() }

// JobRun counts one run of a job.
func (m *Metrics) JobRun(kind string, err error) {
	result := "ok"
	if err != nil {
		result = "failed"
	}
	m.jobs.WithLabelValues(kind, result).Inc()
}

// Outage counts a time that the store stopped taking writes.
func (m *Metrics) Outage() { m.outages.Inc() }
