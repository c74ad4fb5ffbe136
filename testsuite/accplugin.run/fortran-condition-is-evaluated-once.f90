! An if clause is evaluated once, however many data clauses it guards.

program condition_is_evaluated_once
  implicit none
  integer :: a(2), b(2), calls
  a = 0; b = 3; calls = 0
  !$acc data if(counted()) copy(a) copyin(b)
  !$acc kernels if(counted()) present(a, b)
  a = b
  !$acc end kernels
  !$acc end data
  if (calls /= 2 .or. any(a /= 3)) error stop 1

contains

  logical function counted()
    calls = calls + 1
    counted = .true.
  end function
end program
