! The index of the first subscripts moves fastest, wherever the loop lists it.
! { dg-additional-options "-fplugin-arg-accplugin-stdpar" }
! { dg-keep-report all }
subroutine both_ways(a, b, n)
  integer :: n, i, j, k
  real :: a(n, n, n), b(n, n, n)
  do concurrent (k = 1:n, j = 1:n, i = 1:n)
    a(i, j, k) = b(i, j, k) + 1
  end do
  do concurrent (i = 1:n, j = 1:n, k = 1:n)
    b(i, j, k) = 2 * a(i, j, k)
  end do
end subroutine
! { dg-final { scan-file-times report "runs as gang vector, collapse\\(3\\)" 2 } }
! { dg-final { scan-file-not report "gathers" } }
