package reports

import (
	"net/netip"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	maxReports  = 5000
	maxOfPlayer = 100
	// Past crowded reports, an address may have only maxOfSourceIfCrowded.
	crowded              = maxReports / 2
	maxOfSourceIfCrowded = 10
)

const remedy = "read the reports, and delete those that you have dealt with"

var (
	errManyOwn = protocol.RateLimited.Errorf("too many of your reports are still waiting to be read")
	errFull    = protocol.RateLimited.Limitf(remedy, "too many reports are waiting to be read; tell whoever runs this server")
)

// Reports is safe for concurrent use.
type Reports struct {
	store  store.Store
	marks  *erasure.Marks
	log    zerolog.Logger
	recent *recent
}

// New gives the reports in a store. Someone must run [Reports.WriteBack].
func New(s store.Store, marks *erasure.Marks, log zerolog.Logger) *Reports {
	return &Reports{store: s, marks: marks, log: log, recent: newRecent(s)}
}

// File stores a report that came from an address, unless there is one for its room and pair.
// Allow is asked only about a new report, and may refuse it.
func (r *Reports) File(e Evidence, from netip.Prefix, allow func() error) error {
	id := documents.Alias(e.Room + "\n" + e.By.ID + "\n" + e.About.ID)
	report := stored{entry{e.At, id, documents.Alias(e.By.ID), documents.Alias(from.String())[:4]}, &e}
	held, err := r.read(id)
	if err != nil || held[0].live(r.store.Now()) {
		return err
	}
	if err := allow(); err != nil {
		return err
	}
	if err := r.checkSpace(report.Entry); err != nil {
		return err
	}
	if err := r.put(report, func(held stored) bool { return held.live(r.store.Now()) }); err != nil {
		return err
	}
	r.recent.add(report)
	r.log.Info().Str("room", e.Room).Str("report", id).Msg("a player was reported")
	return nil
}

// checkSpace takes no lock, so reports that arrive together can pass a limit by as many as they are.
func (r *Reports) checkSpace(next entry) error {
	lines, err := r.store.Lines(allIndex, store.Range{After: r.oldest(), Limit: maxReports})
	var ofPlayer, ofSource int
	for _, line := range lines {
		held := parseEntry(line)
		if held.Reporter == next.Reporter {
			ofPlayer++
		}
		if held.Source == next.Source {
			ofSource++
		}
	}
	switch {
	case ofPlayer >= maxOfPlayer:
		return errManyOwn
	case len(lines) >= maxReports, len(lines) >= crowded && ofSource >= maxOfSourceIfCrowded:
		return errFull
	}
	return err
}

// put stores a report without the names of erased players, unless what the store holds under its id stands.
func (r *Reports) put(report stored, stands func(held stored) bool) error {
	marks, err := r.marks.Of(report.Evidence.named())
	if err != nil {
		return err
	}
	report.Evidence = new(*report.Evidence)
	report.Evidence.erase(marks...)
	life := report.lifeLeft(r.store.Now())
	return documents.Change(r.store, reportKey(report.Entry.ID), func(old []byte) (store.Batch, error) {
		held, err := decode(old)
		if err != nil || stands(held) {
			return store.Batch{}, err
		}
		// The lines go first, or a crash could leave a report that neither the owner nor an erasure finds.
		err = r.store.Write(store.Batch{Add: report.lines(life), Lazy: true})
		return store.Batch{Documents: []store.Document{{Data: protocol.Encode(report), Life: life}}}, err
	})
}

// Delete drops a report. The same player can then report the other in that room again.
func (r *Reports) Delete(id string) error {
	return documents.Change(r.store, reportKey(id), func(old []byte) (store.Batch, error) {
		held, err := decode(old)
		if err != nil {
			return store.Batch{}, err
		}
		if !held.live(r.store.Now()) {
			return store.Batch{}, protocol.NotFound.Englishf("there is no report %.40q; it may have been deleted already", id)
		}
		deleted := store.Document{Data: protocol.Encode(stored{Entry: entry{At: held.Entry.At}}), Life: 2 * recentFor}
		return store.Batch{Documents: []store.Document{deleted}, Remove: held.lines(Life)}, nil
	})
}
