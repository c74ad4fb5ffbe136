! A clause that names one element moves only that element, whatever holds the array.
! { dg-require separate-memory }

program data_elements
  implicit none
  type holder
    integer :: fixed(4)
    integer, allocatable :: loose(:)
  end type
  integer, target :: static(4)
  integer, allocatable :: heap(:)
  integer, pointer :: p(:)
  type(holder) :: h
  integer :: k

  k = 3
  allocate(heap(4), h%loose(4))
  p => static
  static = 1; heap = 1; h%fixed = 1; h%loose = 1
  !$acc enter data copyin(static, heap, h)
  !$acc enter data copyin(h%loose)
  static = 0; heap = 0; h%fixed = 0; h%loose = 0

  !$acc update self(static(1), heap(1), h%fixed(1), h%loose(1))
  !$acc update self(p(k), heap(k), h%fixed(k), h%loose(k))
  if (any([static, heap, h%fixed, h%loose] /= [([1, 0, 1, 0], k = 1, 4)])) error stop 1

  heap = 0; static = 0
  call fetch(heap, static)
  if (any([heap, static] /= [0, 1, 0, 0, 0, 0, 0, 1])) error stop 2
  !$acc exit data delete(h%loose)
  !$acc exit data delete(static, heap, h)

  heap = 0
  !$acc serial copyout(heap(2))
  heap(2) = 5
  !$acc end serial
  if (any(heap /= [0, 5, 0, 0])) error stop 3

contains

  subroutine fetch(assumed, explicit)
    integer :: assumed(:), explicit(4)
    !$acc update self(assumed(2), explicit(4))
  end subroutine
end program
