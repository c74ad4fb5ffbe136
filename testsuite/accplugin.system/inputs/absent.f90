! Regions that would leave their data, or change what the host cannot get back.  The argument picks
! one.
program main
  implicit none
  type box
    integer, allocatable :: items(:)
  end type
  type(box) :: full, empty
  integer :: grid(3, 4), list(8), i, n
  integer, allocatable :: other(:, :)
  character(20) :: which

  call get_command_argument(1, which)
  grid = 1
  list = 1
  n = 7 + command_argument_count()
  select case (which)
  case ('row')
    call add(grid(1, :), grid(2, :))
  case ('after-present')
    call gather(list(1:4), list(5:8))
  case ('element')
    !$acc parallel loop copy(list(n))
    do i = 1, n
      list(i) = i
    end do
  case ('interior')
    !$acc data copy(grid(1:2, :))
    !$acc kernels
    grid(:, 1) = 0
    !$acc end kernels
    !$acc end data
  case ('reshape')
    full%items = list
    !$acc kernels
    if (list(1) /= -9) full%items = list(1:5)
    !$acc end kernels
  case ('transpose')
    allocate (other(4, 3))
    !$acc kernels
    other = grid
    !$acc end kernels
  case ('allocate')
    !$acc kernels
    if (list(1) /= -9) empty%items = list
    !$acc end kernels
  case ('component')
    !$acc kernels
    empty%items = list
    !$acc end kernels
  case ('branch')
    !$acc kernels
    if (list(1) /= -9) other = grid
    !$acc end kernels
  end select
contains
  subroutine gather(first, second)
    integer :: first(4), second(*)
    !$acc parallel loop
    do i = 1, 4
      if (second(first(i)) > 0) first(i) = 2
    end do
  end subroutine

  subroutine add(x, y)
    integer :: x(:), y(:)
    !$acc data copyin(x)
    !$acc kernels
    y = y + x
    !$acc end kernels
    !$acc end data
  end subroutine
end program
