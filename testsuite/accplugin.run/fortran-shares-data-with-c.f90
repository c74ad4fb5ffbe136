! C and Fortran share the present table and routines, and host_data hands C a device address.
! { dg-additional-sources "support/fortran-partner.c" }

program shares_data_with_c
  use, intrinsic :: iso_c_binding
  use openacc
  implicit none
  interface
    subroutine add_to_present(n, a, amount) bind(c)
      import
      integer(c_int), value :: n
      real(c_double) :: a(*)
      real(c_double), value :: amount
    end subroutine
    subroutine negate_on_device(n, a) bind(c)
      import
      integer(c_int), value :: n
      type(c_ptr), value :: a
    end subroutine
    subroutine copy_out(n, a) bind(c)
      import
      integer(c_int), value :: n
      real(c_double) :: a(*)
    end subroutine
    real(c_double) function cube(x) bind(c)
      import
      !$acc routine seq
      real(c_double), value :: x
    end function
  end interface
  real(c_double), allocatable, target :: a(:)
  integer :: i

  allocate(a(0:5))
  !$acc enter data create(a)
  !$acc parallel loop present(a)
  do i = 0, 5
    a(i) = cube(real(i, c_double))
  end do
  call add_to_present(6, a, 1d0)
  !$acc host_data use_device(a)
  call negate_on_device(2, c_loc(a(4)))
  call double_on_device(3, a)
  !$acc end host_data
  call through_dummy(a(1:2))
  call copy_out(6, a)
  if (any(nint(a) /= [2, -4, -18, 28, -65, -126])) error stop 1
  deallocate(a)

contains

  subroutine double_on_device(n, x)
    integer :: n, i
    real(c_double) :: x(n)
    !$acc parallel loop deviceptr(x)
    do i = 1, n
      x(i) = 2 * x(i)
    end do
  end subroutine

  subroutine through_dummy(x)
    real(c_double), target :: x(:)
    !$acc host_data use_device(x) if_present
    call negate_on_device(size(x), c_loc(x))
    !$acc end host_data
  end subroutine
end program
