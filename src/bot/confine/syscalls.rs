//! The seccomp filters, for what Landlock does not cover or covers only on new kernels.

use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::sync::LazyLock;

/// A system call, and the conditions under which it is intercepted: if they all hold. A call that is
/// listed again is intercepted in either case.
type Catch = (libc::c_long, Vec<Case>);
/// An argument's index, a comparison and a value.
type Case = (u8, SeccompCmpOp, u64);

/// The same number on every processor, and too new for `libc` to name on all of them.
const FCHMODAT2: libc::c_long = 452;

/// Empty if the kernel or the processor has no support for seccomp.
pub(super) fn filters(network: bool) -> &'static [BpfProgram] {
    static FILTERS: LazyLock<[Vec<BpfProgram>; 2]> = LazyLock::new(|| {
        [false, true].map(|network| {
            let both = || Ok(vec![filter(refused(network), libc::EPERM)?, filter(ignored(), 0)?]);
            let filters: Result<_, BackendError> = both();
            filters.ok().filter(|_| kernel_has_filters()).unwrap_or_default()
        })
    });
    &FILTERS[usize::from(network)]
}

fn refused(network: bool) -> Vec<Catch> {
    // Local sockets stay refused: one such as Docker's or the desktop's would undo all the rest.
    let not_internet = [libc::AF_INET, libc::AF_INET6].map(|family| (0, Ne, family as u64));
    let another_process = || vec![(0, Ne, 0)];
    vec![
        (libc::SYS_socket, if network { not_internet.into() } else { vec![] }),
        // A pair for datagrams can send to any local socket. SOCK_RAW means the same here.
        (libc::SYS_socketpair, vec![(1, MaskedEq(0xe), libc::SOCK_DGRAM as u64)]),
        // `io_uring` can open sockets without calling `socket`.
        (libc::SYS_io_uring_setup, vec![]),
        (libc::SYS_prlimit64, another_process()),
        // Memory that would outlive the bot.
        (libc::SYS_shmget, vec![]),
        (libc::SYS_msgget, vec![]),
        (libc::SYS_semget, vec![]),
    ]
}

/// Ordinary programs make these calls and give up if they fail, so they succeed and do nothing.
fn ignored() -> Vec<Catch> {
    let always = [
        // Outside its group a process could be neither measured nor ended.
        libc::SYS_setsid,
        libc::SYS_setpgid,
        // These can slow another process down.
        libc::SYS_setpriority,
        libc::SYS_ioprio_set,
        libc::SYS_sched_setaffinity,
        libc::SYS_sched_setscheduler,
        libc::SYS_sched_setattr,
    ];
    // Landlock does not guard a file's mode, which is the argument at this index.
    let changing_modes = [
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, 1),
        (libc::SYS_fchmod, 1),
        (libc::SYS_fchmodat, 2),
        (FCHMODAT2, 2),
    ];
    let locking_owner_out = changing_modes.into_iter().flat_map(|(call, mode)| {
        [0o400, 0o200, 0o100].map(|bit| (call, vec![(mode, MaskedEq(bit), 0)]))
    });
    always.map(|call| (call, vec![])).into_iter().chain(locking_owner_out).collect()
}

fn filter(catches: Vec<Catch>, errno: i32) -> Result<BpfProgram, BackendError> {
    let condition = |(argument, comparison, value): Case| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
    };
    let mut rules = std::collections::BTreeMap::<i64, Vec<SeccompRule>>::new();
    for (call, cases) in catches {
        let cases: Vec<_> = cases.into_iter().map(condition).collect::<Result<_, _>>()?;
        let rule = (!cases.is_empty()).then(|| SeccompRule::new(cases)).transpose()?;
        // The x32 interface has the same calls under a second number.
        #[cfg(target_arch = "x86_64")]
        rules.entry(call | 0x4000_0000).or_default().extend(rule.clone());
        rules.entry(call as _).or_default().extend(rule);
    }
    let (caught, processor) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, caught, processor.try_into()?)?.try_into()
}

/// Only a kernel with filters gets as far as reading this one, which is missing. gVisor has filters,
/// but does not answer `SECCOMP_GET_ACTION_AVAIL`.
fn kernel_has_filters() -> bool {
    let missing = std::ptr::null::<libc::sock_fprog>();
    // SAFETY: the kernel checks the address, and so the call changes nothing.
    let result =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, missing) };
    result < 0 && std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_are_found_unless_setting_one_is_refused() {
        // A filter holds only for the thread that sets it.
        let found_despite = |cases| {
            let probe = || {
                let refusal = filter(vec![(libc::SYS_seccomp, cases)], libc::EINVAL).unwrap();
                seccompiler::apply_filter(&refusal).unwrap();
                kernel_has_filters()
            };
            std::thread::spawn(probe).join().unwrap()
        };
        let as_gvisor = vec![(0, Ne, libc::SECCOMP_SET_MODE_FILTER.into())];
        assert!(found_despite(as_gvisor) && !found_despite(vec![]));
    }
}
