//! How much memory there is.

use std::path::Path;

/// The memory that this process may still take, within its own limits and its container's. `None` on macOS and Windows.
pub(crate) fn available_memory() -> Option<u64> {
    #[cfg(not(any(unix, windows)))]
    let on_heap = Some(super::heap::room() as u64);
    #[cfg(any(unix, windows))]
    let on_heap = None;
    on_heap.or_else(|| available_memory_under(Path::new("/")))
}

/// As [`available_memory`], on every system. `u64::MAX` where none can tell.
#[cfg(feature = "build")]
pub(crate) fn memory_for_builds() -> u64 {
    available_memory().unwrap_or_else(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let bytes = system.available_memory();
        if bytes > 0 { bytes } else { u64::MAX }
    })
}

/// What `ulimit -v` leaves for mappings of any kind. `None` without such a limit, or off Linux.
#[cfg(feature = "build")]
pub(crate) fn address_space() -> Option<u64> {
    address_space_under(Path::new("/"))
}

fn address_space_under(root: &Path) -> Option<u64> {
    // Stacks, heaps and whole huge pages take addresses that they never use.
    left_under(root, ADDRESS_SPACE).map(|left| left - left / 4)
}

/// How to find one of the limits of a process.
struct ProcessLimit {
    /// The start of its line in `/proc/self/limits`, which is in bytes.
    limit_key: &'static str,
    /// The start of the line in `/proc/self/status` that counts against it, in KiB.
    used_key: &'static str,
}

const ADDRESS_SPACE: ProcessLimit = ProcessLimit { limit_key: "Max address space", used_key: "VmSize:" };
const DATA: ProcessLimit = ProcessLimit { limit_key: "Max data size", used_key: "VmData:" };

/// Where one version of control groups keeps its figures for memory.
struct GroupFiles {
    mount: &'static str,
    /// The files of a group that each hold a limit.
    limits: &'static [&'static str],
    /// The start of the line in its `memory.stat` that counts what is used, without the page cache.
    used_key: &'static str,
}

/// Above `memory.high` a process is not killed, but slowed to a crawl.
const CGROUP_V2: GroupFiles =
    GroupFiles { mount: "sys/fs/cgroup", limits: &["memory.max", "memory.high"], used_key: "anon " };
const CGROUP_V1: GroupFiles =
    GroupFiles { mount: "sys/fs/cgroup/memory", limits: &["memory.limit_in_bytes"], used_key: "total_rss " };

/// glibc reserves 64 MiB of addresses for each thread's heap, which under `ulimit -v` can leave none for
/// the work. There this allows one such heap for each GiB, unless the user has chosen a number.
#[cfg(all(feature = "parallel", not(target_family = "wasm")))]
pub(super) fn ration_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the pointer is to a live `rlimit`.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
        if limit.rlim_cur != libc::RLIM_INFINITY && std::env::var_os("MALLOC_ARENA_MAX").is_none() {
            // SAFETY: it takes any number, at any time.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, 1 + (limit.rlim_cur >> 30).min(1024) as libc::c_int) };
        }
    }
}

/// The number after `key` in a file, unless it is a word such as `max` or `unlimited`.
fn field(path: &Path, key: &str) -> Option<u64> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())
}

/// The bytes that are left under a limit, if it is set.
fn left_under(root: &Path, ProcessLimit { limit_key, used_key }: ProcessLimit) -> Option<u64> {
    let limit = field(&root.join("proc/self/limits"), limit_key)?;
    let used = field(&root.join("proc/self/status"), used_key)? << 10;
    Some(limit.saturating_sub(used))
}

/// `root` is `/`, except in tests.
fn available_memory_under(root: &Path) -> Option<u64> {
    let mut room = field(&root.join("proc/meminfo"), "MemAvailable:")? << 10;
    for left in [address_space_under(root), left_under(root, DATA)].into_iter().flatten() {
        room = room.min(left);
    }
    // Each line is `NUMBER:CONTROLLERS:GROUP`.
    for line in std::fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        let mut fields = line.splitn(3, ':').skip(1);
        let files = match fields.next() {
            Some("") => CGROUP_V2,
            Some("memory") => CGROUP_V1,
            _ => continue,
        };
        let group = fields.next().unwrap_or_default().trim_start_matches('/');
        // Every enclosing group limits this one. The page cache gives way, so it does not count as used.
        for folder in Path::new(group).ancestors().map(|group| root.join(files.mount).join(group)) {
            if let Some(limit) = files.limits.iter().filter_map(|limit| field(&folder.join(limit), "")).min() {
                let used = field(&folder.join("memory.stat"), files.used_key).unwrap_or(0);
                room = room.min(limit.saturating_sub(used));
            }
        }
    }
    Some(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files.iter().chain(&[("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:  8000 kB\n")]) {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        available_memory_under(root.path())
    }

    #[test]
    fn memory_is_limited_by_every_enclosing_group() {
        assert_eq!(room(&[]), Some(8000 << 10));
        let unified = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
        ];
        assert_eq!(room(&unified), Some(4000));
        let high = ("sys/fs/cgroup/job/memory.high", "3000\n");
        assert_eq!(room(&[&unified[..], &[high]].concat()), Some(2000));
        let legacy =
            [("proc/self/cgroup", "4:cpu:/a\n3:memory:/a\n"), ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700")];
        assert_eq!(room(&legacy), Some(700));
    }

    #[test]
    fn memory_is_limited_by_the_soft_limits_of_the_process() {
        let status = ("proc/self/status", "VmPeak:\t 900 kB\nVmSize:\t 100 kB\nVmData:\t 10 kB\n");
        let limited = |text| room(&[status, ("proc/self/limits", text)]);
        assert_eq!(limited("Max address space  unlimited  unlimited  bytes\n"), Some(8000 << 10));
        assert_eq!(limited("Max address space  110400  unlimited  bytes\n"), Some(6000));
        assert_eq!(
            limited("Max data size  15240  99999  bytes\nMax address space  unlimited  unlimited  bytes\n"),
            Some(5000)
        );
    }
}
