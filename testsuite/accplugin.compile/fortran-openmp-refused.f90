! { dg-additional-options "-fopenmp -fplugin-arg-accplugin-openmp" }
subroutine first(a)
  integer :: a(10)
  !$omp target teams default(private) ! { dg-message "'default' on a 'target teams'" }
  a = 1
  !$omp end target teams
end subroutine

subroutine second(a)
  integer :: a(10)
  !$omp target data map(a) ! { dg-error "this 'target data' has no 'end target data'" }
  a = 1
end subroutine
