! A wrong directive is reported at its first line, with advice, also in an included file.
! { dg-error "unknown OpenACC clause 'copyn'" "in the included file" { target *-*-* } 1 }

subroutine wrong(a, n)
  integer :: n, a(n), i
  include 'support/wrong-directive.inc'
  !$acc paralel loop ! { dg-error "did you mean 'parallel'" }
  ! { dg-error "unknown OpenACC clause 'vectr'; did you mean 'vector'" "" { target *-*-* } .+1 }
  !$acc parallel loop &
  !$acc VECTR
  do i = 1, n
    a(i) = 0
  end do
  !$acc update self(a) gang ! { dg-error "'gang' clause is not allowed on 'update'" }
  !$acc parallel reduction(.xyz.:n) ! { dg-error "reduction operator" }
  !$acc end parallel
  !$acc enter data copyin(a(1:n) ! { dg-error "'\\)'" }
  !$acc wait & ! { dg-error "no '!.acc' line continues it" }
end subroutine
