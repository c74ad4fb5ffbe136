C     Old code in fixed form: sentinels, continuation, sequence numbers,
C     implicit types, shared labels, common blocks and equivalence.
C     { dg-options "-std=legacy -fstrict-aliasing" }
C     { dg-require separate-memory }

      PROGRAM OLD
      PARAMETER (N = 8)
      DIMENSION GRID(N, N), FLAT(N * N), W(N)
      EQUIVALENCE (GRID, FLAT)
      COMMON /STATE/ SCALE, X(N), KOUNT
      COMMON Y(N)
      DATA W /N * 2.0/
      TWICE(V) = 2 * V

C$ACC PARALLEL LOOP COLLAPSE(2)                                         OLD00010
c$acc+ COPY
C     A comment between the lines.
*$ACC1OUT(GRID) ! and one after
      DO 10 J = 1, N
      DO 10 I = 1, N
   10 GRID(I, J) = I + N * (J - 1)
      DO 20 I = 1, N * N
   20 IF (FLAT(I) .NE. I) ERROR STOP 1

      TOTAL = 0
!$ACC0PARALLELLOOP REDUCTION(+:TOTAL) IF(N .GT. 1)
      DO 30 I = 1, N * N
         IF (FLAT(I) - 4) 28, 28, 30
   28    TOTAL = TOTAL + TWICE(FLAT(I)) * W(N)
   30 CONTINUE
!$ACC ENDPARALLELLOOP
      IF (TOTAL .NE. 40) ERROR STOP 2

      SCALE = 3
      X = 1
      KOUNT = 0
!$ACC DATA COPY(/STATE/) COPYOUT(Y)
      X = -1
      CALL STEP
!$ACC UPDATE SELF(X(2:3))
      IF (X(1) .NE. -1 .OR. X(2) .NE. 6 .OR. X(4) .NE. -1) ERROR STOP 3
!$ACC END DATA
      IF (KOUNT .NE. N .OR. X(N) .NE. 3 * N) ERROR STOP 4
      IF (ANY(Y .NE. X + 1)) ERROR STOP 5
      END

      SUBROUTINE STEP
      PARAMETER (N = 8)
      COMMON /STATE/ FACTOR, Z(N), NUMBER
      COMMON Y(N)
!$ACC PARALLEL LOOP PRESENT(/STATE/, Y)
      DO I = 1, N
         Z(I) = Z(I) * FACTOR * I
         Y(I) = Z(I) + 1
!$ACC ATOMIC
         NUMBER = NUMBER + 1
      END DO
      END
