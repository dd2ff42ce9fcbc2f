package hub

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// metrics has no label that a client's text can reach.
type metrics struct {
	moves, outages      prometheus.Counter
	storing, delivering prometheus.Histogram
	errors, matches     *prometheus.CounterVec

	registerer prometheus.Registerer
	registered []prometheus.Collector
}

func newMetrics(list []*games.Game) *metrics {
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: "parlor", Name: name, Help: help}
	}
	seconds := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{
			Namespace: "parlor", Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(25e-6, 2, 18),
		})
	}
	m := &metrics{
		moves:      prometheus.NewCounter(counter("moves_total", "Moves stored by this node.")),
		outages:    prometheus.NewCounter(counter("store_outages_total", "Times that the store stopped taking writes.")),
		errors:     prometheus.NewCounterVec(counter("errors_total", "Refused messages and HTTP requests."), []string{"code"}),
		matches:    prometheus.NewCounterVec(counter("matches_total", "Matches that this node ended."), []string{"game", "reason"}),
		storing:    seconds("move_store_seconds", "Time to store a move."),
		delivering: seconds("move_deliver_seconds", "Time from a move being stored until its state is with the players' sockets."),
	}
	// A counter that starts at 0 shows its first rise.
	for _, code := range protocol.Codes {
		m.errors.WithLabelValues(string(code))
	}
	for _, game := range list {
		for _, reason := range protocol.Reasons {
			m.matches.WithLabelValues(game.Info().ID, reason)
		}
	}
	return m
}

func (m *metrics) register(registerer prometheus.Registerer, h *Hub) error {
	m.registerer = registerer
	if registerer == nil {
		return nil
	}
	gauge := func(name, help string, count func() int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "parlor", Name: name, Help: help}, func() float64 { return float64(count()) })
	}
	for _, collector := range []prometheus.Collector{
		m.moves, m.outages, m.errors, m.matches, m.storing, m.delivering,
		gauge("connections", "Open WebSockets.", h.gate.count),
		gauge("rooms", "Rooms in this node's memory.", h.house.Len),
		gauge("queue_length", "Connections to this node that wait for a quick match.", h.queue.Len),
		prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Namespace: "parlor", Name: "store_used_ratio", Help: "How full the store is. Play pauses at 1."},
			func() float64 { return h.store.Space().Share() }),
	} {
		if err := registerer.Register(collector); err != nil {
			return err
		}
		m.registered = append(m.registered, collector)
	}
	return nil
}

func (m *metrics) unregister() {
	for _, collector := range m.registered {
		m.registerer.Unregister(collector)
	}
}

func (m *metrics) move(storing, delivering time.Duration) {
	m.moves.Inc()
	m.storing.Observe(storing.Seconds())
	m.delivering.Observe(delivering.Seconds())
}

func (m *metrics) refused(code protocol.Code) { m.errors.WithLabelValues(string(code)).Inc() }

func (h *Hub) matchEnded(e protocol.Ending) {
	h.metrics.matches.WithLabelValues(e.Game, e.Reason).Inc()
	h.log.Info().Str("room", e.Room).Str("match", e.Match).Str("game", e.Game).Str("reason", e.Reason).
		Strs("offline", e.Offline).Msg("a match ended")
}
