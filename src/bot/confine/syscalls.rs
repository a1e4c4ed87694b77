//! The seccomp filters, for what Landlock does not cover or covers only on new kernels.

use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use std::sync::LazyLock;

/// A system call, and the conditions under which it is intercepted. With none, it always is.
type Catch = (libc::c_long, Vec<Case>);
/// An argument's index, a comparison and a value.
type Case = (u8, SeccompCmpOp, u64);

/// The same number on every processor, and too new for `libc` to name on all of them.
const FCHMODAT2: libc::c_long = 452;

/// Empty if the kernel or the processor has no support for seccomp.
pub(super) fn filters() -> &'static [BpfProgram] {
    static FILTERS: LazyLock<Vec<BpfProgram>> = LazyLock::new(|| {
        let both = || Ok(vec![filter(refused(), libc::EPERM)?, filter(ignored(), 0)?]);
        let filters: Result<_, BackendError> = both();
        filters.ok().filter(|_| kernel_has_filters()).unwrap_or_default()
    });
    &FILTERS
}

fn refused() -> Vec<Catch> {
    let another_process = || vec![(0, Ne, 0)];
    vec![
        (libc::SYS_socket, vec![]),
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
    let locks_owner_out = |mode| [0o400, 0o200, 0o100].map(|bit| (mode, MaskedEq(bit), 0)).to_vec();
    vec![
        // Outside its group a process could be neither measured nor ended.
        (libc::SYS_setsid, vec![]),
        (libc::SYS_setpgid, vec![]),
        // These can slow another process down.
        (libc::SYS_setpriority, vec![]),
        (libc::SYS_ioprio_set, vec![]),
        (libc::SYS_sched_setaffinity, vec![]),
        (libc::SYS_sched_setscheduler, vec![]),
        (libc::SYS_sched_setattr, vec![]),
        // Landlock does not guard a file's mode.
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, locks_owner_out(1)),
        (libc::SYS_fchmod, locks_owner_out(1)),
        (libc::SYS_fchmodat, locks_owner_out(2)),
        (FCHMODAT2, locks_owner_out(2)),
    ]
}

fn filter(catches: Vec<Catch>, errno: i32) -> Result<BpfProgram, BackendError> {
    let rule = |(argument, comparison, value): Case| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition?])
    };
    let mut rules = std::collections::BTreeMap::<i64, Vec<SeccompRule>>::new();
    for (call, cases) in catches {
        let cases: Vec<_> = cases.into_iter().map(rule).collect::<Result<_, _>>()?;
        // The x32 interface has the same calls under a second number.
        #[cfg(target_arch = "x86_64")]
        rules.insert(call | 0x4000_0000, cases.clone());
        rules.insert(call as _, cases);
    }
    let (caught, processor) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, caught, processor.try_into()?)?.try_into()
}

fn kernel_has_filters() -> bool {
    let (question, action) = (libc::SECCOMP_GET_ACTION_AVAIL, libc::SECCOMP_RET_ERRNO);
    // SAFETY: the call only reads `action`.
    unsafe { libc::syscall(libc::SYS_seccomp, question, 0, &raw const action) == 0 }
}
