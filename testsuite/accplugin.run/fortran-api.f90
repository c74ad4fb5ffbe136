! The routines of the openacc module take variables, sections and lengths of both kinds.
! { dg-require separate-memory }
! { dg-launches none }

program fortran_api
  use, intrinsic :: iso_c_binding
  use openacc
  implicit none

  call devices
  call queues
  call variables
  call lengths
  call device_memory
  call pointers

contains

  subroutine check(condition, number)
    logical, intent(in) :: condition
    integer, intent(in) :: number
    if (.not. condition) error stop number
  end subroutine

  subroutine devices
    integer(acc_device_kind) :: kind
    integer :: number
    character(200) :: name
    character(2) :: start

    call check(openacc_version == 202506, 1)
    kind = acc_get_device_type()
    number = acc_get_device_num(dev_type=kind)
    call check(kind /= acc_device_host .and. acc_get_num_devices(kind) > number, 2)
    call acc_init_device(number, kind)
    call acc_shutdown_device(number, kind)
    call acc_set_device_num(number, kind)
    call check(acc_on_device(acc_device_host) .and. .not. acc_on_device(kind), 3)
    call check(acc_get_property(number, kind, acc_property_memory) > 0, 4)
    call acc_get_property_string(number, kind, acc_property_name, name)
    call acc_get_property_string(number, kind, acc_property_name, start)
    call check(name /= '' .and. index(name, c_null_char) == 0 .and. start == name(1:2), 5)
    call acc_get_property_string(number, kind, acc_property_memory, name)
    call check(name == '', 6)
  end subroutine

  subroutine queues
    call acc_set_default_async(3)
    call check(acc_get_default_async() == 3, 10)
    call acc_set_default_async(acc_async_default)
    call acc_wait_async(1, 2)
    call acc_wait_all_device(acc_get_device_num(acc_device_current))
    call check(acc_async_test(2), 11)
    call check(acc_async_test_all(), 12)
    call check(acc_wait_any(2, [acc_async_sync, 2]) == 2, 13)
    call check(acc_wait_any(1, [acc_async_sync]) == -1, 14)
  end subroutine

  subroutine variables
    integer :: a(0:3, -1:2)
    complex(8) :: z
    character(5) :: words(2)
    real, allocatable :: none(:)

    a = 1
    call acc_copyin(a(:, 0:1))
    call check(acc_is_present(a(1:2, 1)), 20)
    call check(acc_is_present(a(2:2:5, 0)), 21)
    call check(.not. acc_is_present(a), 22)
    a = 2
    call acc_update_device(a(:, 1))
    a = 3
    call acc_copyout_async(a(:, 0:1), 1)
    call acc_wait(1)
    call check(all(a(0, :) == [3, 1, 2, 3]) .and. all(a(3, :) == [3, 1, 2, 3]), 23)

    z = (1, 2)
    words = ['hello', 'world']
    call acc_pcopyin(z)
    call acc_present_or_copyin(words)
    z = 0
    words = ''
    call acc_copyout(z)
    call acc_copyout_finalize(words)
    call check(nint(aimag(z)) == 2 .and. words(2) == 'world', 24)

    allocate (none(0))
    call acc_copyin(none)
    call acc_delete(none)
  end subroutine

  subroutine lengths
    integer(4) :: a(8)

    a = 1
    call acc_create(a(3), 16_4)
    call acc_create_async(a(3), 16_8, 1)
    call acc_wait_all
    call check(acc_is_present(a(3:6)), 30)
    call check(.not. acc_is_present(a(3), 17_8), 31)
    call acc_update_device(a(3), bytes=16)
    a = 2
    call acc_update_self_async(a(4), 8, async_arg=1)
    call acc_wait(1)
    call check(all(a == [2, 2, 2, 1, 1, 2, 2, 2]), 32)
    call acc_delete_finalize(a(3), 16_8)
    call check(.not. acc_is_present(a(3), 1), 33)
  end subroutine

  subroutine device_memory
    integer(4), target :: a(4), b(4)
    type(c_ptr) :: first, second
    integer :: number

    a = [1, 2, 3, 4]
    first = acc_malloc(16)
    second = acc_malloc(c_sizeof(a))
    call acc_memcpy_to_device(first, a, 16)
    call acc_memcpy_device_async(second, first, 16_8, 1)
    call acc_memcpy_from_device_async(b, second, 16, 1)
    call acc_wait(1)
    call check(all(b == a), 40)

    call acc_map_data(a, first, 16)
    call check(c_associated(acc_deviceptr(a), first), 41)
    call check(c_associated(acc_hostptr(first), c_loc(a)), 42)
    b = 0
    number = acc_get_device_num(acc_device_current)
    call acc_copyin(b)
    call acc_memcpy_d2d(b(2), a, 8, number, number)
    call acc_copyout(b)
    call check(all(b == [0, 1, 2, 0]), 43)
    call acc_unmap_data(a)
    call acc_free(first)
    call acc_free(second)
  end subroutine

  ! The first word of HOLDER on the device, which is the address of its array's data.
  type(c_ptr) function device_pointer(holder)
    type(*), target :: holder(..)
    integer(c_intptr_t) :: word
    call acc_memcpy_from_device(word, acc_deviceptr(holder), c_sizeof(word))
    device_pointer = transfer(word, device_pointer)
  end function

  subroutine pointers
    type :: view
      real(8), pointer :: values(:, :)
    end type
    type :: owner
      integer, allocatable :: values(:)
    end type
    type(view) :: v
    type(owner), target :: o
    real(8), target :: matrix(2, 3)

    v%values => matrix
    call acc_copyin(v)
    call acc_create(matrix)
    call acc_attach(v%values)
    call acc_attach_async(v%values, acc_async_sync)
    call acc_detach(v%values)
    call check(c_associated(device_pointer(v), acc_deviceptr(matrix)), 50)
    call acc_detach(v%values)
    call check(c_associated(device_pointer(v), c_loc(matrix)), 51)
    call acc_delete(matrix)
    call acc_delete(v)

    allocate (o%values(5))
    call acc_copyin(o)
    call acc_create(o%values)
    call acc_attach(o%values)
    call check(c_associated(device_pointer(o), acc_deviceptr(o%values)), 52)
    call acc_detach_finalize(o%values)
    call check(c_associated(device_pointer(o), c_loc(o%values)), 53)
    call acc_delete(o%values)
    call acc_delete(o)
  end subroutine

end program
