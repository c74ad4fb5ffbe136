! What gfortran's own parser lacks: init, set, shutdown, device_type, self and zero.
! { dg-require separate-memory }
! { dg-launches also-on-host }

program newer_directives
  use openacc
  implicit none
  integer :: a(10), i
  integer(8) :: queue
  real(8), allocatable :: b(:)
  logical(1) :: no
  logical :: on_host

  no = .false.
  queue = 3
  !$acc init
  !$acc set device_num(acc_get_device_num(acc_get_device_type())) default_async(queue + 1)
  !$acc set default_async(9) if(no)
  if (acc_get_default_async() /= 4) error stop 1

  a = 7
  allocate(b(-2:5), source=7d0)
  !$acc parallel loop copyout(zero: a(3:10)) create(zero: b) device_type(host) num_gangs(1) &
  !$acc device_type(*) num_gangs(2)
  do i = 3, 10
    a(i) = a(i) + int(b(i - 5)) + i
  end do
  if (any(a /= [7, 7, (i, i = 3, 10)]) .or. any(b /= 7)) error stop 2

  !$acc serial self copyout(on_host)
  on_host = acc_on_device(acc_device_host)
  !$acc end serial
  if (.not. on_host) error stop 3
  do i = 1, 3
    !$acc parallel num_gangs(1) self(i == 1) if(i /= 2) copyout(on_host)
    on_host = acc_on_device(acc_device_host)
    !$acc end parallel
    if (on_host .neqv. i < 3) error stop 4
  end do

  !$acc enter data copyin(a)
  !$acc shutdown if(no)
  if (.not. acc_is_present(a)) error stop 5
  !$acc exit data delete(a) finalize
  !$acc shutdown
  !$acc kernels
  b = b + 1
  !$acc end kernels
  if (any(b /= 8)) error stop 6
  deallocate(b)
end program
