! A kernel that knows only the abstract type, and one extension of that.
module materials
  implicit none
  type, abstract :: material
  contains
    procedure(response), deferred :: stress
  end type
  type :: cell
    class(material), allocatable :: made_of
  end type
  abstract interface
    pure real function response(self, strain)
      import :: material
      class(material), intent(in) :: self
      real, intent(in) :: strain
    end function
  end interface
  type, extends(material) :: elastic
    real :: modulus = 3
  contains
    procedure :: stress => elastic_stress
  end type
contains
  pure real function elastic_stress(self, strain)
    class(elastic), intent(in) :: self
    real, intent(in) :: strain
    elastic_stress = self%modulus * strain
  end function

  subroutine load(cells, stresses)
    type(cell), intent(in) :: cells(:)
    real, intent(out) :: stresses(:)
    integer :: i
    !$acc parallel loop
    do i = 1, size(cells)
      stresses(i) = cells(i)%made_of%stress(real(i))
    end do
  end subroutine
end module
