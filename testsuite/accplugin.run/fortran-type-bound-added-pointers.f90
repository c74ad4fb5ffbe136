! An override uses the allocatables that its type adds, and calls a binding of one of them.

module curves
  implicit none
  type, abstract :: curve
  contains
    procedure(curve_at), deferred :: at
  end type
  abstract interface
    integer function curve_at(this, x)
      import
      class(curve), intent(in) :: this
      integer, value :: x
    end function
  end interface
  type, extends(curve) :: listed
    integer, allocatable :: values(:)
  contains
    procedure :: at => listed_at
  end type
  type :: term
  contains
    procedure :: amount => no_amount
  end type
  type, extends(term) :: doubled
    class(curve), allocatable :: inner
  contains
    procedure :: amount => doubled_amount
  end type
  type :: box
    class(term), allocatable :: item
  end type
contains
  integer function listed_at(this, x)
    class(listed), intent(in) :: this
    integer, value :: x
    !$acc routine seq
    listed_at = this%values(x)
  end function

  integer function no_amount(this, x)
    class(term), intent(in) :: this
    integer, value :: x
    !$acc routine seq
    no_amount = -x + 0*storage_size(this)
  end function

  integer function doubled_amount(this, x)
    class(doubled), intent(in) :: this
    integer, value :: x
    !$acc routine seq
    doubled_amount = 2*this%inner%at(x)
  end function
end module

program added_pointers
  use curves
  implicit none
  type(box) :: boxes(3)
  integer :: amounts(3), i
  allocate (term :: boxes(1)%item)
  do i = 2, 3
    allocate (doubled :: boxes(i)%item)
    select type (item => boxes(i)%item)
    type is (doubled)
      allocate (item%inner, source=listed([10, 20, 30]*i))
    end select
  end do
  !$acc parallel loop
  do i = 1, 3
    amounts(i) = boxes(i)%item%amount(i)
  end do
  if (any(amounts /= [-1, 80, 180])) error stop 1
end program
