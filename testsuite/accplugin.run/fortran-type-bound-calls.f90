! Bindings and "select type" go by the dynamic type, wherever that is defined.
! { dg-additional-sources "support/materials.f90" }
module plastics
  use materials
  implicit none
  type, extends(elastic) :: plastic
    real :: limit = 10
  contains
    procedure :: stress => plastic_stress
  end type
  type, extends(material) :: tabulated
    real(8) :: levels(4) = [5, 6, 7, 8]
  contains
    procedure :: stress => tabulated_stress
  end type
  type, extends(material) :: layered
    real, allocatable :: thickness
    real, allocatable :: layers(:)
  contains
    procedure :: stress => layered_stress
  end type
contains
  pure real function plastic_stress(self, strain)
    !$acc routine seq
    class(plastic), intent(in) :: self
    real, intent(in) :: strain
    plastic_stress = min(self%limit, self%modulus * strain)
  end function

  pure real function tabulated_stress(self, strain)
    !$acc routine seq
    class(tabulated), intent(in) :: self
    real, intent(in) :: strain
    tabulated_stress = real(self%levels(1 + mod(int(strain), 4)))
  end function

  pure real function layered_stress(self, strain)
    !$acc routine seq
    class(layered), intent(in) :: self
    real, intent(in) :: strain
    layered_stress = strain + size(self%layers)
  end function

  pure integer function kind_of(what)
    class(material), intent(in) :: what
    select type (what)
    type is (plastic)
      kind_of = int(what%limit)
    class is (elastic)
      kind_of = int(what%modulus)
    type is (tabulated)
      kind_of = int(what%levels(1))
    type is (layered)
      kind_of = int(what%thickness + what%layers(2))
    class default
      kind_of = -1
    end select
  end function
end module

program main
  use plastics
  implicit none
  integer, parameter :: n = 12
  type(cell) :: cells(n)
  class(material), pointer :: head, chosen
  real :: stresses(n)
  integer :: i, kinds(n), direct(n)
  do i = 1, n, 4
    allocate(elastic :: cells(i)%made_of)
    allocate(plastic :: cells(i + 1)%made_of)
    allocate(tabulated :: cells(i + 2)%made_of)
    allocate(cells(i + 3)%made_of, source=layered(20.0, [1.0, 2.0]))
  end do
  call load(cells, stresses)
  if (any(stresses /= [(cells(i)%made_of%stress(real(i)), i = 1, n)])) error stop 1
  if (stresses(6) /= 10 .or. stresses(5) /= 15) error stop 2
  !$acc parallel loop
  do i = 1, n
    kinds(i) = kind_of(cells(i)%made_of)
    select type (it => cells(i)%made_of)
    type is (plastic)
      direct(i) = 2
    class is (elastic)
      direct(i) = 1
    class default
      direct(i) = 0
    end select
  end do
  if (any(kinds /= [([3, 10, 5, 22], i = 1, 3)])) error stop 3
  if (any(direct /= [([1, 2, 0, 0], i = 1, 3)])) error stop 4

  ! A private pointer is undefined before the region.
  allocate(head, source=plastic(limit=7))
  !$acc parallel loop private(chosen)
  do i = 1, n
    chosen => head
    direct(i) = int(chosen%stress(real(i)))
  end do
  if (any(direct /= [(min(7, 3 * i), i = 1, n)])) error stop 5
end program
