! Complex, logical and character data, and each form of atomic.

program types_and_atomics
  implicit none
  character(6) :: words(4)

  call complex_numbers
  words = ['pear  ', 'apple ', 'fig   ', 'quince']
  call characters(words, 'fig')
  if (any(words /= ['Pear!', 'apple', 'found', 'Quin!'])) error stop 1
  call atomics

contains

  subroutine complex_numbers
    complex :: z(4), shift
    complex(8) :: w(4)
    logical(1) :: big(4)
    integer :: i
    z = [(cmplx(i, 1 - i), i = 1, 4)]
    shift = (0.5, -1)
    !$acc parallel loop
    do i = 1, 4
      w(i) = conjg(z(i)) * shift / (1, 1) + sqrt(z(i)) + exp(z(i) / 4) + z(i)**2 + z(i)**(-i)
      w(i)%im = w(i)%im + aimag(z(i))
      big(i) = abs(z(i)) > 3
    end do
    w%im = w%im - aimag(z)
    w = w - (conjg(z) * shift / (1, 1) + sqrt(z) + exp(z / 4) + z**2 + z**[-1, -2, -3, -4])
    if (any(abs(w) > 1e-4) .or. any(big .neqv. [.false., .false., .true., .true.])) error stop 2
  end subroutine

  subroutine characters(words, wanted)
    character(*), intent(inout) :: words(:)
    character(*), intent(in) :: wanted
    character(4) :: start
    integer :: i
    !$acc parallel loop private(start)
    do i = 1, size(words)
      if (words(i) == wanted) then
        words(i) = 'found'
      else if (words(i) > 'b') then
        start = words(i)(:4)
        start(1:1) = achar(iachar(start(1:1)) - 32)
        words(i) = start
        words(i)(len(words) - 1:) = '!'
      end if
    end do
  end subroutine

  subroutine atomics
    integer :: i, next, ticket, bits, order(20), seen, flag
    real(8) :: bins(0:1), peak
    logical :: odd
    next = 0; bits = 0; bins = 0; peak = 0; odd = .false.; flag = 7
    !$acc parallel loop copy(next, bits, peak, odd, flag) private(ticket, seen)
    do i = 1, 20
      !$acc atomic capture
      next = next + 1
      ticket = next
      !$acc end atomic
      !$acc atomic read
      seen = flag
      order(i) = ticket + seen
      !$acc atomic update
      bins(mod(i, 2)) = i + bins(mod(i, 2))
      !$acc atomic
      peak = max(peak, real(i, 8))
      !$acc atomic
      bits = ior(bits, ishft(1, i))
      !$acc atomic
      odd = odd .neqv. i > 5
      !$acc atomic write
      flag = 7
    end do
    if (any([(count(order == i + 7), i = 1, 20)] /= 1) .or. any(bins /= [110, 100])) error stop 3
    if (peak /= 20 .or. bits /= 2**21 - 2 .or. .not. odd) error stop 4
  end subroutine
end program
