"""The system calls that a submission may make. A new one is not among them."""

import errno
import fcntl
import termios
from socket import AF_UNIX, SOCK_STREAM

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

# Each of these stays within the process, or is guarded by Landlock.
HARMLESS = """
    access chdir close close_range copy_file_range creat dup dup2 dup3
    faccessat faccessat2 fadvise64 fallocate fchdir fdatasync flock fstat
    fstatfs fsync ftruncate getcwd getdents getdents64 link linkat lseek lstat
    mkdir mkdirat mknod mknodat newfstatat open openat pread64 preadv preadv2
    pwrite64 pwritev pwritev2 read readlink readlinkat readv rename renameat
    renameat2 rmdir sendfile stat statfs statx symlink symlinkat truncate
    umask unlink unlinkat write writev

    brk madvise membarrier memfd_create mmap mprotect mremap msync munmap

    arch_prctl execve execveat exit exit_group fork futex getegid geteuid
    getgid getgroups getpgid getpgrp getpid getppid getpriority getresgid
    getresuid getrlimit getrusage getsid gettid getuid prctl rseq
    sched_getaffinity sched_yield set_robust_list set_tid_address setrlimit
    vfork wait4 waitid

    alarm clock_getres clock_gettime clock_nanosleep getcpu getitimer
    getrandom gettimeofday nanosleep pause restart_syscall rt_sigaction
    rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait
    setitimer sigaltstack sysinfo time times uname

    epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 getpeername
    getsockname getsockopt pipe pipe2 poll ppoll pselect6 recvfrom recvmsg
    select sendmsg sendto shutdown
"""
# These succeed and do nothing. Landlock cannot keep them to the submission's
# own files and processes, yet ordinary code makes them, as shutil.copy does.
# By the last two, a process would leave the group that is killed.
IGNORED = """
    chmod fchmod fchmodat chown fchown fchownat lchown flistxattr listxattr
    llistxattr sched_setaffinity setpriority setpgid setsid
"""
SIGNALS = "kill tgkill tkill"
NEW_NAMESPACES = 0x7E020000  # the flags of clone(2)
SOCKET_TYPE = 0xF  # the rest of that argument is flags
# Not F_SETOWN, which has a signal sent, nor the requests that change a disk.
FCNTL = "DUPFD DUPFD_CLOEXEC GETFD SETFD GETFL SETFL GETLK SETLK SETLKW"
IOCTL = "FIOCLEX FIONCLEX FIONBIO FIONREAD TCGETS"


def filter_calls(*, may_signal: bool) -> None:
    # On "no such call", the C library falls back on an older one.
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    add, refuse, ignore = rules.add_rule, ERRNO(errno.EPERM), ERRNO(0)
    for name in HARMLESS.split():
        add(ALLOW, name)
    for name in IGNORED.split():
        add(ignore, name)
    for name in SIGNALS.split():
        add(ALLOW if may_signal else refuse, name)
    for name in FCNTL.split():
        add(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{name}")))
    for name in IOCTL.split():
        add(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, name)))
    add(ALLOW, "clone", Arg(0, MASKED_EQ, NEW_NAMESPACES, 0))
    add(ALLOW, "prlimit64", Arg(0, EQ, 0))  # of this process
    add(refuse, "socket")
    # For asyncio. A pair for datagrams could send to any address.
    is_stream = Arg(1, MASKED_EQ, SOCKET_TYPE, SOCK_STREAM)
    add(ALLOW, "socketpair", Arg(0, EQ, AF_UNIX), is_stream)
    # But a name with no times is refused, or Path.touch would make no file.
    add(ignore, "utimensat", Arg(1, EQ, 0))
    add(ignore, "utimensat", Arg(2, NE, 0))
    rules.load()
