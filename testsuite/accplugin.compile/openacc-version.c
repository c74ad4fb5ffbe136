/* _OPENACC is the date of version 3.4.  */

_Static_assert(_OPENACC == 202506, "OpenACC 3.4");
