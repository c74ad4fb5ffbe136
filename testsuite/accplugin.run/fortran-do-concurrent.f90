! Each outermost "do concurrent" is a parallel loop.
! { dg-additional-options "-fplugin-arg-accplugin-stdpar -fplugin-arg-accplugin-memory=separate" }
! { dg-additional-sources "support/pure-procedures.f90" }
program main
  use pure_procedures
  implicit none
  integer, parameter :: n = 50, m = 7
  real :: a(n), b(m, n), work(m), first(3), s, t, top
  integer :: i, j, k, found, seed
  logical :: any_large

  i = -5
  do concurrent (i = 1:n)
    a(i) = real(i)
  end do
  if (i /= -5 .or. any(a /= [(real(k), k = 1, n)])) error stop 1

  b = 0
  do concurrent (integer(8) :: q = 1:n, p = 1:m:2, a(q) > 10) default(none) shared(a, b)
    b(p, q) = a(q) + real(p)
  end do
  if (count(b /= 0) /= 4 * 40 .or. b(3, 20) /= 23) error stop 2

  s = 1; top = 0; t = -1; any_large = .false.
  rows: do concurrent (j = 1:n) local(t) reduce(+:s) reduce(max:top) reduce(.or.:any_large)
    if (j == 2) cycle rows
    t = 0
    do concurrent (k = 1:m) reduce(+:t)
      t = t + real(k)
    end do
    s = s + t
    top = max(top, a(j))
    any_large = any_large .or. a(j) > 49
  end do rows
  if (s /= 1 + 28 * (n - 1) .or. top /= n .or. t /= -1 .or. .not. any_large) error stop 3

  seed = 3; first = [1, 2, 3]; work = -1
  do concurrent (j = 1:n) local_init(seed, first) local(work)
    seed = seed + j
    first(1 + mod(j, 3)) = 0
    work = real(seed)
    a(j) = sum(work) + sum(first)
  end do
  if (any(a /= [(real(m * (3 + k) + 5 - mod(k, 3)), k = 1, n)])) error stop 4
  if (seed /= 3 .or. any(first /= [1, 2, 3]) .or. any(work /= -1)) error stop 5

  ! Without a locality, what one iteration sets stays, and an array may serve them all.
  found = 0
  do concurrent (j = 1:n)
    if (j == 17) found = j
    work = [(real(j * k), k = 1, m)]
    a(j) = sum(work)
  end do
  if (found /= 17 .or. any(a /= [(28.0 * real(k), k = 1, n)])) error stop 6

  gain = 2
  offsets = [0.0, 0.5]
  do 10 concurrent (j = 1:n)
    call fill(b(:, j), amplified(real(j)))
10 continue
  if (b(3, 4) /= 11.5) error stop 7
  call fill(a, 100.0)
  if (a(n) /= 100 + n) error stop 8

  ! A scalar that the loop only reads is the host's, whatever is present.
  !$acc enter data copyin(a, s)
  s = 4
  call scale(a, s)
  !$acc exit data copyout(a) delete(s)
  if (a(1) /= 404) error stop 9
contains
  subroutine scale(x, factor)
    real :: x(:), factor
    do concurrent (k = 1:size(x))
      x(k) = factor * x(k)
    end do
  end subroutine
end program
