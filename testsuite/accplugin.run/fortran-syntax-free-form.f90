! Directives in free form: continuation, comments, letter case, tabs and INCLUDE files.
! { dg-additional-options "-Wno-tabs" }

program free_form
  implicit none
  integer, parameter :: n = 20
  integer :: Values(n), copy(n), i, total, gang
  character(*), parameter :: text = 'a string &
    &!$acc wait( and more'

  Values = 0; copy = 1; total = 0; gang = 2
  !$ACC PARALLEL LOOP COPY(VALUES) Copyin(Copy) NUM_GANGS(GANG) GANG ! a comment, with ' and &
  do i = 1, n; values(i) = i + copy(i); end do
  !$Acc End Parallel Loop ! done

  !$acc parallel loop & ! why
  ! An ordinary comment between the lines.

  !$acc& copyin(values(1: &
  !$acc   n)), reduc&
  !$acc&tion( + : total )
  named: do i = 1, n
    total = total + values(i)
  end do named
  if (total /= 230) error stop 1

	!$acc	kernels	copy(values)
	values = -values
	!$acc	endkernels
  ! $acc this is a comment
  !!$acc so is this
  total = 0 !$acc and this
  !$acc serial copy(total) if(text(1:1) == 'a' .and. '!&)' /= "'" .and. 1.eq.1 .and. 1.5e0 > 1.)
  total = len(text)
  !$acc end &
  !$acc serial
  if (total /= 29 .or. text(10:14) /= '!$acc') error stop 2

  include 'support/double-values.inc'
  include 'support/double-values.inc'
  if (any(values /= [(-4 * (i + 1), i = 1, n)])) error stop 3

  ! A label may stand on either side of a directive.
  total = 0
10 continue
  !$acc parallel loop
  do 20 i = 1, n
    copy(i) = copy(i) + 1
20 end do
  total = total + 1
  if (total < 3) go to 10
  if (any(copy /= 4)) error stop 4
end program
