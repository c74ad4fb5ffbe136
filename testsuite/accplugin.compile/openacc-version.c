/* _OPENACC is the date of version 3.3.  */

_Static_assert(_OPENACC == 202211, "OpenACC 3.3");
