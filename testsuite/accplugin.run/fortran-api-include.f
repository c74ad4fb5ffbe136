! openacc_lib.h works in fixed form, and in several scoping units.
! { dg-additional-options "-Wno-unused-parameter -Wno-surprising" }
! { dg-require separate-memory }
! { dg-launches none }

      PROGRAM HEADER
      IMPLICIT NONE
      INCLUDE 'openacc_lib.h'
      INTEGER A(4)
      IF (OPENACC_VERSION .NE. 202506) ERROR STOP 1
      IF (ACC_GET_DEVICE_TYPE() .EQ. ACC_DEVICE_HOST) ERROR STOP 2
      A = 7
      CALL ACC_COPYIN(A)
      A = 0
      CALL FETCH(A, 3)
      IF (ANY(A .NE. (/ 7, 7, 7, 0 /))) ERROR STOP 3
      CALL ACC_DELETE(A)
      IF (ACC_IS_PRESENT(A)) ERROR STOP 4
      END

      SUBROUTINE FETCH(A, N)
      INCLUDE 'openacc_lib.h'
      INTEGER A(*)
      CALL ACC_UPDATE_SELF(A, 4 * N)
      END
