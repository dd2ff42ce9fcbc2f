package redis

import (
	"context"
	"errors"
	"fmt"
	"regexp"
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

	versionLine = regexp.MustCompile(`redis_version:((\d+)\.(\d+)\S*)`)
)

// inspect refuses a Redis that Parlor cannot use, and finds settings under which
// it can lose a match. It reads INFO, since hosted Redis often refuses CONFIG.
func (s *Store) inspect(ctx context.Context) (warnings []string, err error) {
	info, err := s.mastersInfo(ctx)
	switch {
	case err == nil:
	case strings.Contains(err.Error(), "not allowed in cluster mode"):
		return nil, errIsCluster
	case strings.Contains(err.Error(), "cluster support disabled"):
		return nil, errNoCluster
	case isReply(err):
		return []string{"cannot read Redis's settings; see that it has appendonly yes and maxmemory-policy noeviction"}, nil
	default:
		return nil, err
	}
	if err := s.checkTopology(ctx, info); err != nil {
		return nil, err
	}
	if strings.Contains(info, "aof_enabled:0") {
		warnings = append(warnings, "Redis has no append-only file, so its restart can lose moves and records; set appendonly yes")
	}
	if strings.Count(info, "maxmemory_policy:") > strings.Count(info, "maxmemory_policy:noeviction") {
		warnings = append(warnings, "Redis may evict a running match; set maxmemory-policy noeviction")
	}
	return warnings, checkVersions(info)
}

// mastersInfo joins what every master answers to INFO.
func (s *Store) mastersInfo(ctx context.Context) (info string, err error) {
	cluster, ok := s.client.(*goredis.ClusterClient)
	if !ok {
		return s.client.Info(ctx).Result()
	}
	var mu sync.Mutex
	err = cluster.ForEachMaster(ctx, func(ctx context.Context, master *goredis.Client) error {
		text, err := master.Info(ctx).Result()
		mu.Lock()
		defer mu.Unlock()
		info += text
		return err
	})
	return info, err
}

// checkTopology lets a Cluster of one shard pass for a single server, since it never redirects.
func (s *Store) checkTopology(ctx context.Context, info string) error {
	_, expected := s.client.(*goredis.ClusterClient)
	switch {
	case strings.Contains(info, "_mode:sentinel"):
		return errIsSentinel
	case !expected && strings.Contains(info, "cluster_enabled:1") && !strings.Contains(s.client.ClusterInfo(ctx).Val(), "cluster_size:1\r"):
		return errIsCluster
	}
	return nil
}

func checkVersions(info string) error {
	for _, line := range versionLine.FindAllStringSubmatch(info, -1) {
		major, _ := strconv.Atoi(line[2])
		minor, _ := strconv.Atoi(line[3])
		if slices.Compare([]int{major, minor}, []int{oldestMajor, oldestMinor}) < 0 {
			return fmt.Errorf("this is Redis %s, and Parlor needs %d.%d or later; upgrade Redis", line[1], oldestMajor, oldestMinor)
		}
	}
	return nil
}
