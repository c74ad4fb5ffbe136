! A loop that no device can run stays on the host, and stops if its data is on the device.
! { dg-additional-options "-fplugin-arg-accplugin-stdpar -fplugin-arg-accplugin-memory=separate" }
! { dg-require separate-memory }
! { dg-launches also-on-host }
! { dg-shouldfail "the host would use old values" }
! { dg-output {first call is right.*this loop stays on the host, but 'values' is on device} }
module labels
contains
  subroutine label(values, texts)
    integer :: values(4), i
    character(4) :: texts(4)
    do concurrent (i = 1:4) ! { dg-warning "this 'do concurrent' stays on the host" }
      write (texts(i), '(i4)') values(i) ! { dg-message "the cause is here" }
    end do
  end subroutine
end module

program main
  use labels
  integer :: values(4), i
  character(4) :: texts(4)
  do concurrent (i = 1:4)
    values(i) = 11 * i
  end do
  call label(values, texts)
  if (texts(3) == '  33') print *, 'first call is right'
  !$acc enter data copyin(values)
  call label(values, texts)
end program
