! A result that a function computes on the device reaches the device's copy of the assigned array,
! also where gfortran assigns it through a temporary.
! { dg-additional-options "-Wno-character-truncation" }

module results
  implicit none
  type pair
    integer :: first, second
  end type
  type holder
    integer, allocatable :: values(:)
  end type
contains
  function table(n, base) result(r)
    integer, intent(in) :: n, base
    integer :: r(n, 2), i
    !$acc parallel loop copyout(r)
    do i = 1, n
      r(i, :) = base + [i, -i]
    end do
  end function

  function passed_on(n) result(r)
    integer, intent(in) :: n
    integer, target :: r(n, 2)
    r = table(n, 300)
  end function

  function doubled(x) result(r)
    integer, intent(in) :: x(:)
    integer :: r(size(x)), i
    !$acc parallel loop
    do i = 1, size(x)
      r(i) = 2 * x(i)
    end do
  end function

  function pairs(n) result(r)
    integer, intent(in) :: n
    type(pair) :: r(n)
    integer :: i
    !$acc parallel loop copyout(r)
    do i = 1, n
      r(i) = pair(i, 7)
    end do
  end function

  function words(n) result(r)
    integer, intent(in) :: n
    character(3) :: r(n)
    integer :: i
    !$acc parallel loop copyout(r)
    do i = 1, n
      r(i) = 'ab' // achar(48 + i)
    end do
  end function

  function wide_words(n, length) result(r)
    integer, intent(in) :: n, length
    character(length, 4) :: r(n)
    integer :: i
    !$acc parallel loop copyout(r)
    do i = 1, n
      r(i) = 4_'wxyz'
    end do
  end function

  function three_wide(n) result(r)
    integer, intent(in) :: n
    character(3, 4), target :: r(n)
    r = wide_words(n, 4)
  end function

  subroutine check_lengths(n, length)
    integer, intent(in) :: n, length
    character(5), target :: longer(n), framed(n)
    character(2), target :: shorter(n)
    character(length), target :: any_length(n)
    character(5, 4), target :: wide(n), padded(n)
    character(3), parameter :: last = 'ab4'
    character(length) :: expected
    longer = '*****'
    framed = '*****'
    shorter = '**'
    any_length = repeat('*', length)
    wide = 4_'*****'
    padded = 4_'*****'
    expected = last
    !$acc data copy(longer, framed, shorter, any_length, wide, padded)
    longer = words(n)
    framed(:)(2:3) = words(n)
    shorter = words(n)
    any_length = words(n)
    wide = wide_words(n, length)
    padded = three_wide(n)
    !$acc end data
    if (longer(n) /= last .or. any(shorter /= 'ab') .or. any(framed /= '*ab**')) error stop 13
    if (any_length(n) /= expected) error stop 14
    if (any(wide /= merge(4_'wxyz', 4_'wx  ', length > 2)) .or. any(padded /= 4_'wxy')) error stop 15
  end subroutine

  function turned(x) result(r)
    !$acc routine seq
    integer, intent(in) :: x(2)
    integer :: r(2)
    r = [x(2), x(1)]
  end function

  subroutine turn(x)
    !$acc routine seq
    integer, intent(inout) :: x(2)
    x = turned(x)
  end subroutine

  subroutine check_assignments(n)
    integer, intent(in) :: n
    integer, target :: a(n, 2), wide(2 * n, 3), absent(n, 2)
    integer, pointer :: p(:, :)
    integer :: expected(n, 2), i
    type(pair), target :: couples(n)
    character(3), target :: texts(n)
    type(holder) :: h
    expected = reshape([(i, i = 1, n), (-i, i = 1, n)], [n, 2])

    a = 0
    !$acc data copy(a)
    a = table(n, 100)
    if (any(a /= 100 + expected)) error stop 1
    !$acc end data
    if (any(a /= 100 + expected)) error stop 2

    wide = -1
    p => wide(2 * n:1:-2, 2:)
    !$acc data copy(wide)
    p = table(n, 200)
    p(:0, :) = table(0, 200)
    !$acc end data
    if (any(p /= 200 + expected) .or. count(wide == -1) /= 4 * n) error stop 3

    !$acc data copy(a)
    a = passed_on(n)
    !$acc end data
    if (any(a /= 300 + expected)) error stop 4

    absent = table(n, 400)
    if (any(absent /= 400 + expected)) error stop 5

    h%values = expected(:, 1)
    !$acc data copy(h%values, couples, texts)
    h%values = doubled(h%values)
    h%values = doubled(h%values)
    couples = pairs(n)
    texts = words(n)
    !$acc end data
    if (any(h%values /= 4 * expected(:, 1))) error stop 6
    if (any(couples%first /= expected(:, 1)) .or. any(couples%second /= 7)) error stop 7
    if (texts(1) /= 'ab1' .or. texts(3) /= 'ab3') error stop 8
  end subroutine

  function negated(x) result(r)
    integer, intent(in) :: x(:, :)
    integer :: r(size(x, 1), size(x, 2))
    !$acc kernels
    r = -x
    !$acc end kernels
  end function

  subroutine check_shapes(n)
    integer, intent(in) :: n
    integer, allocatable :: grid(:, :)
    integer, allocatable, target :: heap(:, :)
    integer, target :: rows(3, n)
    integer :: i
    allocate (grid(-1:n - 2, 4:5), heap(0:n - 1, -3:-2))
    grid(:, :) = reshape([(i, i = 1, 2 * n)], [n, 2])
    rows = 0
    heap(:, :) = 0
    !$acc data copy(grid, rows, heap)
    heap = table(n, 0)
    grid = negated(grid)
    rows(2:, :) = transpose(table(n, 0))
    !$acc end data
    if (any(grid /= reshape([(-i, i = 1, 2 * n)], [n, 2])) .or. lbound(grid, 2) /= 4) error stop 10
    if (any(rows /= reshape([(0, i, -i, i = 1, n)], [3, n]))) error stop 11
    if (any(heap /= transpose(rows(2:, :)))) error stop 12
  end subroutine

  ! A function without directives leaves the device's copy alone, and one in a routine needs no host.
  subroutine check_other_calls()
    use openacc
    integer :: x(2)
    x = [1, 2]
    !$acc data copy(x)
    x = turned(x)
    !$acc serial
    call turn(x)
    !$acc end serial
    !$acc end data
    if (x(1) /= merge(2, 1, acc_get_property(0, acc_device_current, acc_property_shared_memory_support) == 0)) &
      error stop 9
  end subroutine
end module

program array_results
  use results
  implicit none
  call check_assignments(5)
  call check_shapes(5)
  call check_shapes(1)
  call check_lengths(4, 2)
  call check_lengths(4, 7)
  call check_other_calls()
end program
