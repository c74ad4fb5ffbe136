! The localities need no flag: on the host, under a directive, and in a region.
program main
  implicit none
  integer, parameter :: n = 40
  integer :: i, j, t, s, base(2), a(n), b(3, n)
  t = -1; s = 0; base = [5, 6]
  do concurrent (integer :: k = 1:n) local(t) local_init(base) reduce(+:s)
    base(1) = base(1) + k
    t = base(1)
    if (k > 30) cycle
    s = s + t
  end do
  if (t /= -1 .or. s /= 150 + 465 .or. base(1) /= 5) error stop 1

  s = 0
  !$acc parallel loop collapse(2)
  do concurrent (j = 1:n) reduce(+:s)
    do concurrent (i = 1:3) local(t) shared(b)
      t = i * j
      b(i, j) = t
      s = s + t
    end do
  end do
  if (t /= -1 .or. s /= 6 * 820 .or. b(2, 9) /= 18) error stop 2

  !$acc parallel loop
  do concurrent (integer :: k = 1:n) local_init(base)
    base(2) = base(2) * k
    a(k) = sum(base)
  end do
  !$acc end parallel loop
  if (any(a /= [(5 + 6 * i, i = 1, n)])) error stop 3

  s = 0
  !$acc parallel copy(s)
  do concurrent (i = 1:n) reduce(max:s)
    s = max(s, a(i))
  end do
  !$acc end parallel
  if (s /= 245) error stop 4
end program
