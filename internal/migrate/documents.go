package migrate

import (
	"encoding/json"
	"strings"

	"github.com/parlor/parlor/internal/bans"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/webhooks"
	"github.com/parlor/parlor/rooms"
)

// longAgo dates what had no date. It is the same in every run, so that two copies of one directory agree.
const longAgo = 1

// convertJobs schedules every job anew, under the key that it has now.
func (m *migration) convertJobs() error {
	return m.old.jobs(func(page []store.Job) (outdated []store.Job, err error) {
		for _, job := range page {
			if converted(job) != job {
				outdated = append(outdated, job)
			}
		}
		return outdated, each(m, page, func(job store.Job) error {
			next := converted(job)
			if job.Kind == erasure.JobKind && next != job {
				_, err := m.erasuresOf([]string{job.Key})
				return err
			}
			if next.Key == "" {
				return nil
			}
			return m.store.Schedule(next)
		})
	})
}

// converted gives the zero job for one that is made again from other data.
func converted(job store.Job) store.Job {
	switch {
	case job.Kind == "rating", job.Kind == erasure.JobKind && !strings.Contains(job.Key, " "): // the key was a player's id
		return store.Job{}
	case job.Kind == rooms.JobKind && strings.HasPrefix(job.Key, tournamentPrefix): // it was taken for a room
		return store.Job{}
	case job.Kind == rooms.JobKind:
		job.Key, _, _ = strings.Cut(job.Key, "/") // the match's commit followed
	}
	return job
}

// splitBans makes a line of each ban in the one document that had them all.
func (m *migration) splitBans() error {
	stored, err := m.store.Get("bans")
	if err != nil || len(stored[0]) == 0 {
		return err
	}
	var ends map[string]int64
	if err := m.unlessDamage(json.Unmarshal(stored[0], &ends), "the bans"); err != nil {
		return err
	}
	var batch store.Batch
	for who, until := range ends {
		batch.Add = append(batch.Add, bans.Line(who, longAgo, until))
	}
	if err := m.store.Write(batch); err != nil {
		return err
	}
	return m.advance(len(ends))
}

// keepEvents gives each event that waits its life, its lines and its job, and takes out erased names before it can be sent.
func (m *migration) keepEvents() error {
	events := webhooks.New(m.store, nil, m.log)
	for _, receiver := range []string{"webhook", "OnEnd"} {
		err := m.old.documents(receiver+"/", func(keys []string) error {
			return each(m, keys, func(key string) error { return m.keepEvent(events, key) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *migration) keepEvent(events *webhooks.Events, key string) error {
	stored, err := m.store.Get(key)
	if err != nil {
		return err
	}
	batch, named := webhooks.Waiting(key, stored[0])
	if batch.Empty() {
		return nil
	}
	if err := m.store.Write(batch); err != nil {
		return err
	}
	marks, err := m.erasuresOf(named)
	if err != nil {
		return err
	}
	for _, mark := range marks {
		if err := events.Erase(m.ctx, mark); err != nil {
			return err
		}
	}
	receiver, id, _ := strings.Cut(key, "/")
	return m.store.Schedule(store.Job{Kind: receiver, Key: id, At: longAgo})
}

// dropDocuments deletes those that nothing reads any more.
func (m *migration) dropDocuments() error {
	const adoptionDate = 9_999_999_999_999
	batch := deletion("bans", "bans:version", "adoption")
	batch.Remove = []store.Line{documents.Date(adoptionDate, "adoption")}
	return m.store.Write(batch)
}
