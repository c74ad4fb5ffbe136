! A refusal names the calls that lead to it from a region.  In a routine that no region reaches, it
! is a warning.

module parts
  type base
    real :: x
  contains
    procedure :: get
  end type
  real, private :: changing(2) = [1, 2]
  real :: visible(2) = [1, 2]
contains
  real function get(self)
    class(base), intent(in) :: self
    get = self%x
  end function

  real function inner(self, i)
    class(base), intent(in) :: self
    integer :: calls = 0
    real :: lent(2) = [1, 2]
    calls = calls + 1 ! { dg-error "static variable 'calls'" }
    inner = changing(i) ! { dg-error "static variable 'changing'" }
    inner = inner + visible(i) ! { dg-error "static variable 'visible'" }
    call clear(lent(i:)) ! { dg-error "static variable 'lent'" }
    inner = inner + self%get()
  end function

  subroutine clear(a)
    real :: a(:)
    a = 0
  end subroutine

  real function outer(i)
    outer = inner(base(1), i) ! { dg-message "'inner' is called here" }
  end function

  subroutine region(a)
    real :: a(2)
    call clear(changing)
    !$acc parallel loop ! { dg-message "for this compute construct" }
    do i = 1, 2
      a(i) = outer(i) ! { dg-message "'outer' is called here" }
    end do
  end subroutine

  subroutine unreached(x)
    !$acc routine seq
    call random_number(x) ! { dg-warning "in 'unreached' stops the program: .*gfortran's library" }
  end subroutine
end module
