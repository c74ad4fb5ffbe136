  !$acc enter data copyn(a)
