package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

const oldestMajor, oldestMinor = 6, 2

var (
	errIsCluster  = errors.New("this is a Redis Cluster; start the URL with redis+cluster:// (rediss+cluster:// for TLS) and give no database number")
	errIsSentinel = errors.New("this is a Sentinel; write the URL as redis+sentinel://host:port/master (rediss+sentinel:// for TLS)")
	errNoCluster  = errors.New("this is not a Redis Cluster; take +cluster out of the URL")
)

// inspect refuses a Redis that Parlor cannot use, and gives what its masters say of themselves.
// It reads INFO, since hosted Redis often refuses CONFIG. If INFO is refused too, it gives none.
func (s *Store) inspect(ctx context.Context) ([]info, error) {
	masters, err := s.mastersInfo(ctx)
	switch {
	case err == nil:
	case strings.Contains(err.Error(), "not allowed in cluster mode"):
		return nil, errIsCluster
	case strings.Contains(err.Error(), "cluster support disabled"):
		return nil, errNoCluster
	case isReply(err):
		return nil, nil
	default:
		return nil, err
	}
	for _, master := range masters {
		if err := cmp.Or(s.checkTopology(ctx, master), checkVersion(master)); err != nil {
			return nil, err
		}
	}
	return masters, nil
}

// info is one server's answer to INFO, by field.
type info map[string]string

func parseInfo(text string) info {
	fields := info{}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		fields[name] = value
	}
	return fields
}

// number is 0 for a field that is missing.
func (i info) number(name string) int64 {
	n, _ := strconv.ParseInt(i[name], 10, 64)
	return n
}

func (s *Store) mastersInfo(ctx context.Context) (masters []info, err error) {
	var mu sync.Mutex
	ask := func(ctx context.Context, master goredis.Cmdable) error {
		text, err := master.Info(ctx).Result()
		mu.Lock()
		defer mu.Unlock()
		masters = append(masters, parseInfo(text))
		return err
	}
	client := s.readClient()
	if cluster, ok := client.(*goredis.ClusterClient); ok {
		err = cluster.ForEachMaster(ctx, func(ctx context.Context, master *goredis.Client) error { return ask(ctx, master) })
	} else {
		err = ask(ctx, client)
	}
	return masters, err
}

// checkTopology lets a Cluster of one shard pass for a single server, since it never redirects.
func (s *Store) checkTopology(ctx context.Context, master info) error {
	_, expected := s.client.(*goredis.ClusterClient)
	switch {
	case master["redis_mode"] == "sentinel" || master["server_mode"] == "sentinel":
		return errIsSentinel
	case !expected && master["cluster_enabled"] == "1" && parseInfo(s.client.ClusterInfo(ctx).Val())["cluster_size"] != "1":
		return errIsCluster
	}
	return nil
}

func checkVersion(master info) error {
	var major, minor int
	version := master["redis_version"]
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	if err == nil && slices.Compare([]int{major, minor}, []int{oldestMajor, oldestMinor}) < 0 {
		return fmt.Errorf("this is Redis %s, and Parlor needs %d.%d or later; upgrade Redis", version, oldestMajor, oldestMinor)
	}
	return nil
}
